#pragma once

#include "core/prepare/preparation.h"
#include "core/schema/order_fields.h"

namespace tessera {

/// What becomes of the other columns of order lines when those are added up.
struct LineColumns {
    /// The same on all of a customer's lines, such as a country or an age.
    Names ofCustomer;
    /// Texts by which spend is broken down: products, categories, channels and places.
    Names assortments;
    /// Those among them whose levels each get a share of a customer's spend.
    Names fewLevels;
    /// The finest assortment of products; may be empty.
    std::string product;
    /// Amounts that add up, such as a profit or a quantity.
    Names sums;
    /// May be empty.
    std::string discount;

    /// Ids, personal details and the fields' own columns are none of these.
    static LineColumns of(const Fitting& fitting, const OrderFields& fields);
};

}  // namespace tessera
