#pragma once

#include <conceptlearn/conceptlearn.hpp>

namespace consumer {

/// A model of traffic lights: the action for each colour.
conceptlearn::rule_model learn_model();

}  // namespace consumer
