#pragma once

#include "core/world/aftermath.hpp"

// What reactions leave on the ground: Dendro cores and Crystallize shards.
namespace campwatch {

void leave_core(Stage& stage, const ReactionScene& scene, EntityId owner, const Offence& as_read);
void leave_shard(Stage& stage, const ReactionScene& scene, Element element, const ReactionOwner& owner);

// Pyro or Electro that carries gauge sets off the cores in the hit's area.
void strike_cores(Stage& stage, const Hit& hit);

// Bursts cores that are too old or too many, and fades shards likewise or hands them to the character.
void age_leavings(Stage& stage);

}  // namespace campwatch
