#pragma once

#include "core/predict/tree.h"
#include "core/prepare/encoder.h"

namespace tessera {

/// The places at which a tree may cut the inputs, and each row's bin between them.
struct Cuts {
    struct Feature {
        /// Without their leaf. A number's ascend, and bin b + 1 starts at cut b. A category's cut b picks bin b.
        std::vector<Tree::Split> cuts;
        bool categorical = false;
        /// A cut through a circle of hours or weekdays cannot be put in a few words.
        bool speakable = true;
    };

    std::vector<Feature> features;
    /// A column for each row, with its bin in each feature.
    Eigen::MatrixX<std::uint8_t> bins;

    /// `points` are the encoder's coordinates of the `inputs`. Numbers are cut at round values.
    static Cuts of(const Encoder& encoder, const Table& inputs, const Points& points, const RunContext& context);
};

/// A leaf's conditions in words, such as "contract is Two year and tenure below 6".
std::string leafInWords(const Tree& tree, int leaf, const Encoder& encoder, const Table& customers,
                        const NameMap& labels);

}  // namespace tessera
