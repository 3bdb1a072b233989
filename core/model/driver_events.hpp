#pragma once

#include "core/model/action.hpp"

namespace campwatch::event {

struct DriverChanged {
    Driver driver = Driver::Person;
};

}  // namespace campwatch::event
