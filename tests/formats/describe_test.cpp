#include "core/reports/describe.hpp"

#include <set>

#include "core/reports/state_json.hpp"
#include "tests/formats/helpers.hpp"

namespace campwatch::test {
namespace {

template <class Describe, class... Arguments>
std::string said(Describe describe, const Arguments&... arguments) {
    std::string text;
    describe(text, arguments...);
    return text;
}

}  // namespace

TEST_CASE("a way out of a state gives its live value and its limit") {
    const Check near{.quantity = Quantity::TargetDistance, .value = 2.6, .limit = 2.0};
    CHECK(said(describe_check, near) == "target 2.6 m away, needs 2.0 m");
    CHECK(said(describe_check, Check{.quantity = Quantity::TargetDistance, .value = 2.04, .limit = 2.0}) ==
          "target 2.04 m away, needs 2.00 m");
    CHECK(said(describe_exit, Exit{.check = near, .also = Check{.quantity = Quantity::HasTarget}}) ==
          "target 2.6 m away, needs 2.0 m; has no target");
}

TEST_CASE("a hit says why it applied no element") {
    const auto why = [](std::uint8_t hit, std::uint8_t every) {
        return said(describe_application,
                    event::Damaged{.application = Application::InternalCooldown, .icd_hit = hit, .icd_every = every});
    };
    CHECK(why(2, 3) == "2nd hit of 3 in this cooldown window");
    CHECK(why(6, 3) == "3rd hit of 3 in this cooldown window");
    CHECK(why(12, 0) == "12th hit in this cooldown window, where only the first applies");
}

TEST_CASE("a damage sum shows each term that counts") {
    const event::Damaged hit{.source = {.scaling = Scaling::Atk},
                             .amount = 100.0,
                             .sum = {.multiplier = 2.0,
                                     .stat = 500.0,
                                     .bonus = 0.5,
                                     .defence = 0.5,
                                     .resistance = 0.9,
                                     .amplifier = 2.0,
                                     .total = 1350.0},
                             .boost = Reaction::Melt};
    CHECK(said(describe_sum, hit) ==
          "200% × 500 ATK × 1.5 bonus × 0.5 DEF × 0.9 RES × 2 Melt = 1350, of which 100 came off health");
}

TEST_CASE("time is written in minutes and tenths of a second") {
    CHECK(said(describe_time, 0) == "0:00.0");
    CHECK(said(describe_time, 3599) == "0:59.9");
    CHECK(said(describe_time, 3918) == "1:05.3");
}

TEST_CASE("a transition's event gives the numbers that were compared") {
    Timeline timeline({.start = start_of(accepted(read_scenario(R"({
        "party": {"position": [0, -9.8], "members": [{"character": "Kaeya"}]},
        "camps": [{"id": "fire", "move_set": "basic", "members": [{"id": "a", "kind": "Hilichurl", "spawn": [0, 0]}]}]})")))});
    Events events;
    timeline.advance(events);
    REQUIRE_FALSE(events.empty());
    CHECK(json_text(event_json(timeline.world(), events.front())) ==
          R"({"tick":1,"type":"state","enemy":"fire/a","from":"idle","to":"alert",)"
          R"("reason":"target at 9.8 m, aggro range 12 m"})");
    CHECK(said(describe_entity, timeline.world(), enemy_id(0)) == "Hilichurl (fire/a)");
    CHECK(said(describe_entity, timeline.world(), member_id(0)) == "Kaeya");
}

TEST_CASE(
    "every event of a busy fight has words that name its enemy, and JSON with its tick, its type and no key twice") {
    const Timeline timeline({.start = start_of(accepted(read_scenario(sample_text("every-key.json"))))});
    std::set<std::string_view> types;
    timeline.replay(0, 1200, [&types](const World& world, std::span<const Event> events) {
        for (const Event& event : events) {
            INFO(type_of(event));
            types.insert(type_of(event));
            const Json read = accepted(parse_json(json_text(event_json(world, event))));
            const Cursor json(read);
            CHECK(json["tick"].json() == Json(event.tick));
            CHECK(json["type"].text() == type_of(event));
            const std::string words = said(describe_event, world, event);
            CAPTURE(words);
            CHECK((json.has("enemy") ? words.contains(json["enemy"].text()) : !words.empty()));
        }
        return true;
    });
    CHECK(types.size() >= 8);
}

}  // namespace campwatch::test
