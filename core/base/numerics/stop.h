#pragma once

#include "core/storeys.h"

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

// Asking work on another thread to stop. Apple's library has std::stop_token only in its newest releases.

namespace impetus::base {

class StopToken {
public:
    /// One that never asks.
    StopToken() = default;

    bool isRequested() const {
        for (const Flag* flag = m_flag.get(); flag != nullptr; flag = flag->outer.get()) {
            if (flag->isSet.load(std::memory_order_acquire) ||
                (flag->deadline && std::chrono::steady_clock::now() >= *flag->deadline)) {
                return true;
            }
        }
        return false;
    }

private:
    friend class StopSource;

    struct Flag {
        std::atomic<bool> isSet = false;
        std::shared_ptr<const Flag> outer;
        std::optional<std::chrono::steady_clock::time_point> deadline;
    };

    std::shared_ptr<Flag> m_flag;
};

class StopSource {
public:
    /// Its tokens also ask to stop when the outer one does.
    explicit StopSource(const StopToken& outer) {
        m_token.m_flag = std::make_shared<StopToken::Flag>();
        m_token.m_flag->outer = outer.m_flag;
    }
    /// They also ask after so long, which needs no other thread.
    StopSource(const StopToken& outer, std::chrono::microseconds limit) : StopSource(outer) {
        m_token.m_flag->deadline = std::chrono::steady_clock::now() + limit;
    }
    StopSource() : StopSource(StopToken()) {}

    void request() const { m_token.m_flag->isSet.store(true, std::memory_order_release); }
    bool isRequested() const { return m_token.isRequested(); }
    const StopToken& token() const { return m_token; }

private:
    StopToken m_token;
};

} // namespace impetus::base
