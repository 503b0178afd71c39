#pragma once

#include <mutex>
#include <optional>

#include "core/base/parallel.h"

namespace tessera {

/// A value that is made once, by whichever thread first needs it.
template <class Value>
class Lazy {
public:
    template <class Make>
    const Value& get(const Make& make) const {
        const std::scoped_lock lock(mutex_);
        if (!value_) runIsolated([&] { value_.emplace(make()); });
        return *value_;
    }

private:
    mutable std::mutex mutex_;
    mutable std::optional<Value> value_;
};

}  // namespace tessera
