#include <catch2/catch_test_macros.hpp>

#include "tests/drivers/played.hpp"

namespace campwatch::played {
namespace {

using Frames = std::vector<Tick>;

constexpr std::string_view one_dummy = R"({"kind": "Training Target", "level": 90, "spawn": [0, 1.4]})";

Played rotating(std::string_view rotation, const Tuning& tuning = {}, std::string_view enemy = one_dummy) {
    Played played =
        opened(read_scenario(R"({"camps": [{"members": [)" + std::string(enemy) + R"(]}], "party": {"members": [
        {"character": "Kaeya", "level": 90}, {"character": "Fischl", "level": 90},
        {"character": "Xiangling", "level": 90}]}})"),
               tuning);
    const Result<void> checked = check_rotation(*builtin_catalog(), rotation);
    INFO((checked ? "" : message_of(checked.error())));
    REQUIRE(checked);
    played.given(command::SetRotation{std::string(rotation)});
    return played;
}

const Tuning without_hitlag{{"kit.hitlag", 0}};

// What a rotation that ends in a `print` printed.
std::string printed_by(std::string_view rotation, double seconds = 0.1) {
    const std::string status = rotating(rotation).seconds(seconds).status();
    constexpr std::string_view lead = "finished; printed: ";
    return status.starts_with(lead) ? status.substr(lead.size()) : status;
}

std::string refusal_of(std::string_view rotation) {
    const Result<void> checked = check_rotation(*builtin_catalog(), rotation);
    return checked ? "accepted" : message_of(checked.error());
}

}  // namespace

// Kaeya's first normal can be cancelled into the next on frame 21 and into a skill on 14, by gcsim's frame counts.
TEST_CASE("each action starts on the previous one's cancel frame for its kind") {
    CHECK(rotating("kaeya attack:3;", without_hitlag).seconds(3).frames_of(ActionType::Attack) == Frames{0, 21, 42});
    CHECK(rotating("kaeya attack, skill;", without_hitlag).seconds(3).frames_of(ActionType::Skill) == Frames{14});
}

// In gcsim each of his first two normals halts for 0.03 s and 0.06 s more on defence, at 1% speed: 5.35 frames, so 6.
TEST_CASE("hitlag holds back the next action, but not a wait that began as the hit landed") {
    CHECK(rotating("kaeya attack:3;").seconds(3).frames_of(ActionType::Attack) == Frames{0, 21 + 6, 42 + 12});
    CHECK(rotating("kaeya attack; wait(20); kaeya attack;").seconds(3).frames_of(ActionType::Attack) ==
          Frames{0, 14 + 20});
}

TEST_CASE("an action waits for its cooldown and is never skipped") {
    // 6 s from frame 25.
    Played played = rotating("kaeya skill:2;");
    CHECK(played.until(85).status() == "line 1: Kaeya's skill waits for its cooldown, 5 s");
    CHECK(played.seconds(10).frames_of(ActionType::Skill) == Frames{0, 385});
}

TEST_CASE("a wait that ran out while a person played is not shown as less than nothing") {
    for (const std::string_view rotation : {"kaeya skill:2;", "wait(200);", "delay(200); kaeya skill;"}) {
        Played played = rotating(rotation);
        played.until(85).given(command::SetDriver{Driver::Person}).seconds(20);
        CHECK(played.given(command::SetDriver{Driver::Rotation}).status().ends_with(", 0 s"));
    }
}

TEST_CASE("a burst says how much energy it waits for") {
    CHECK(rotating("kaeya burst;\nkaeya burst;").seconds(30).status() ==
          "line 2: Kaeya's burst waits for energy, 0 of 60");
}

TEST_CASE("a switch takes a frame, and the next one starts 60 frames after the arrival") {
    const Played played = rotating("fischl swap; wait(60); fischl burst; kaeya attack; xl attack;").seconds(5);
    CHECK(played.frames_of(ActionType::Burst) == Frames{61});
    CHECK(played.frames_of(ActionType::Attack) == Frames{61 + 25, 61 + 86});
}

TEST_CASE("a slower switch holds the newcomer back") {
    CHECK(rotating("xl attack;", {{"party.switch_time", 0.2}}).seconds(1).frames_of(ActionType::Attack) == Frames{12});
}

TEST_CASE("a wait counts from the earliest cancel frame, and a delay from the next action's own") {
    const auto second_attack = [](std::string_view between) {
        return rotating("kaeya attack; " + std::string(between) + "; kaeya attack;", without_hitlag)
            .seconds(2)
            .frames_of(ActionType::Attack)[1];
    };
    CHECK(second_attack("wait 6") == 21);
    CHECK(second_attack("wait(7)") == 21);
    CHECK(second_attack("sleep(8)") == 22);
    CHECK(second_attack("wait(4); wait(5)") == 23);
    CHECK(second_attack("delay(2)") == 23);
}

TEST_CASE("nothing moves the character when every enemy is a training target") {
    const Played played = rotating("kaeya dash, attack, jump, walk[f=30], dash, dash, attack;", {},
                                   R"({"kind": "Training Target", "spawn": [0, 9]})")
                              .seconds(8);
    CHECK(played.frames_of(ActionType::Dash).size() == 3);
    CHECK(played.world.party->position == Vec2{0.0, 0.0});
    CHECK(played.status() == "finished");
}

TEST_CASE("a rotation closes to range before it acts on a camp") {
    Played played = rotating("kaeya attack;", {{"enemy.aggro_range", 0}},
                             R"({"kind": "Hilichurl", "level": 90, "spawn": [0, 20]})");
    CHECK(played.seconds(1).status() == "line 1: Kaeya's attack waits to be in range");
    // Its one attack is made, and lands.
    CHECK(played.seconds(6).frames_of(ActionType::Attack).size() == 1);
    CHECK(played.all<event::Damaged>([](const event::Damaged& hit) { return hit.source.type == HitType::Normal; })
              .size() == 1);
}

TEST_CASE("patience passes over a burst without energy") {
    const Played played = rotating("kaeya burst, burst, attack;", {{"pilot.rotation_patience", 1}}).seconds(5);
    CHECK(played.frames_of(ActionType::Attack).size() == 1);
    CHECK(played.status() == "finished; actions passed over: 1");
}

TEST_CASE("arithmetic has the usual precedence, and whole numbers divide without a remainder") {
    CHECK(printed_by(R"(print(1 + 2 * 3 - -4, " ", 7 / 2, " ", 7 / 2.0, " ", 10 - 3 - 2);)") == "11 3 3.5 5");
    CHECK(printed_by("print(1 < 2 && 2 <= 2, !(3 != 3), 0 || 1 == 2, is_even(4.5));") == "1101");
    CHECK(printed_by(R"(print(sin(0), " ", cos(0), " ", asin(1), " ", acos(-1));)") == "0 1 1.5708 3.1416");
}

TEST_CASE("a variable lives in its block") {
    CHECK(printed_by("let x = 1; let y = 0; if 1 { let x = 2; y = x + 1; } print(x, y);") == "13");
    CHECK(refusal_of("if 1 { let count = 1; }\nwait(count);") == R"(line 2, column 6: no variable "count")");
}

TEST_CASE("loops run with break and continue") {
    CHECK(printed_by(R"(let sum = 0;
        for let i = 0; i < 10; i = i + 1 { if i == 2 { continue; } else if i == 5 { break; } sum = sum + i; }
        let n = 0;
        while n < 3 { n = n + 1; }
        print(sum, n);)") == "83");
}

TEST_CASE("a switch runs one case unless it falls through") {
    const auto outcome = [](std::string_view subject) {
        return printed_by("let r = 0; switch " + std::string(subject) + R"( {
            case 1: r = r + 1; case 2: r = r + 10; fallthrough; default: r = r + 100; case 3: break; r = 9;
        } print(r);)");
    };
    CHECK(outcome("1") == "1");
    CHECK(outcome("2") == "110");
    CHECK(outcome("3") == "0");
    CHECK(outcome("4") == "100");
    CHECK(outcome("") == "1");
}

TEST_CASE("functions take arguments, recurse, and can hold actions") {
    CHECK(printed_by("print(fact(5)); fn fact(n number) number { if n < 2 { return 1; } return n * fact(n - 1); }") ==
          "120");
    CHECK(rotating("fn string(n) { for let i = 0; i < n; i = i + 1 { kaeya attack; } } string(2); string(1);",
                   without_hitlag)
              .seconds(3)
              .frames_of(ActionType::Attack) == Frames{0, 21, 42});
}

TEST_CASE("fields read the fight as it is") {
    CHECK(printed_by("print(.kaeya.skill.ready, .kaeya.burst.ready, .kaeya.onfield, .xl.onfield, .ready.xl.skill);") ==
          "11101");
    CHECK(printed_by(R"(kaeya burst; print(.kaeya.energy, "/", .kaeya.energymax, " ", .kaeya.burst.ready);)", 2) ==
          "0/60 0");
    CHECK(printed_by("kaeya attack:2; print(.kaeya.normal, .previous-action == .action.attack);", 2) == "31");
    // 2 U is 50 durability, of which 40 attach.
    CHECK(printed_by("kaeya skill; wait(5); print(.element.t0.cryo > 39 && .element.t0.cryo <= 40, .element.t0.pyro);",
                     2) == "10");
    CHECK(printed_by(
              "let before = .fischl.oz; fischl skill; wait(30); print(before, .fischl.oz, .status.fischloz > 500);",
              2) == "011");
}

TEST_CASE("the cons field is the constellation that is played") {
    const auto status_in = [](std::string_view edition) {
        return opened(
                   read_scenario(R"json({"version": 2, "rotation": "print(.kaeya.cons, .xl.cons);", "edition": )json" +
                                 std::string(edition) + R"(, "camps": [{"members": [)" + std::string(one_dummy) +
                                 R"(]}], "party": {"members": [{"character": "Kaeya", "constellation": 4}, "xl"]}})"))
            .seconds(0.1)
            .status();
    };
    CHECK(status_in("2") == "finished; printed: 40");
    CHECK(status_in("1") == "finished; printed: 00");
}

TEST_CASE("an energy line feeds the team") {
    Played played = rotating("energy every interval=60,60 amount=5; kaeya burst:2;");
    CHECK(played.seconds(20).frames_of(ActionType::Burst).size() == 2);
    CHECK(rotating("energy once interval=10 amount=1;").seconds(1).all<event::EnergyReceived>().at(0).first == 11);
}

TEST_CASE("a mistake is given with its line, column and cause") {
    CHECK(refusal_of("kaeya attack;\n  kaeya skil;") == R"(line 2, column 9: no action "skil"; did you mean "skill"?)");
    CHECK(refusal_of("kaeya attack\n\nkaeya skill;") ==
          R"(line 1, column 13: expected ";" after "attack", but found "kaeya")");
    CHECK(refusal_of("while 1 { kaeya attack;") == R"(line 1, column 24: expected "}", but found the end)");
    CHECK(refusal_of("# é\nprint(\"é\"); kaeya attack；") == R"(line 2, column 25: unexpected character "；")");
    CHECK(refusal_of("kaeya attack:0;").starts_with("line 1, column 14: a repeat count must be"));
    CHECK(refusal_of("kaeya aim;") == "line 1, column 7: Kaeya has no aim");
    CHECK(refusal_of("wait(1, 2);") == "line 1, column 1: wait takes 1 argument, not 2");
    CHECK(refusal_of("break;") == R"(line 1, column 1: "break" is not inside a loop)");
    std::string parameters;
    for (int entry = 0; entry < 32; ++entry) {
        parameters += "hold=0,";
    }
    CHECK(refusal_of("kaeya skill[" + parameters + "hold=f()];").ends_with("a map has at most 32 entries"));
    CHECK(refusal_of("kaeyya attack;").ends_with(R"(did you mean "Kaeya"?)"));
}

TEST_CASE("what a kit lacks is named, and is never read as 0") {
    CHECK(refusal_of("kaeya skill[hold=2];").ends_with("Kaeya has no skill[hold=2]"));
    CHECK(refusal_of("amber aim[ricochet=1];").ends_with(R"(Amber's aim has no parameter "ricochet")"));
    CHECK(refusal_of("if .kaeya.oz { }") == "line 1, column 4: there is no field .kaeya.oz");
    CHECK(refusal_of("if .kaeya.status.nothing { }").ends_with("there is no field .kaeya.status.nothing"));
    CHECK(refusal_of("if .kaeya.nightsoul.points { }").ends_with("there is no field .kaeya.nightsoul.points"));
    CHECK(refusal_of("if .kaeya { }").ends_with("there is no field .kaeya"));
    CHECK(printed_by("print(.element.t1.cryo);").ends_with("there is no target t1"));
}

TEST_CASE("strings and maps are values") {
    CHECK(printed_by(R"(let s string = "hi"; let m map = [a=1 + 1, b=[c=s]]; print(s, m, s == "hi", !s);)") ==
          "hi[a=2, b=[c=hi]]10");
    CHECK(printed_by(R"(print(type(1), type(""), type([]), type(fn() {}));)") == "numberstringmapfunction");
    CHECK(printed_by(R"(let x = 1 + "a";)") == "stopped at line 1, column 11: this needs a number, not a string");
    CHECK(printed_by("wait([]);").ends_with("argument 1 of wait must be a number, not a map"));
    CHECK(printed_by("let раз = 2; print(раз, .kaeya .onfield);") == "21");
}

TEST_CASE("functions are values, and closures share the variables that they use") {
    CHECK(printed_by(R"(fn counter(step) fn() number { let n = 0; return fn() { n = n + step; return n; }; }
        let a = counter(1); let b = counter(5); a(); print(a(), b(), counter(7)());)") == "257");
    CHECK(printed_by("fn outer() { let n = 1; fn up() { n = n * 3; } up(); up(); return n; } print(outer());") == "9");
    CHECK(
        printed_by("let g = 0; for let i = 1; i < 4; i = i + 1 { let own = i; if i == 2 { g = fn() { return own; }; } }"
                   "print(g());") == "2");
    CHECK(printed_by("fn twice(f, x) { return f(f(x)); } print(twice(fn(x) { return x * x; }, 3));") == "81");
    CHECK(printed_by("fn bump() { later = later + 1; } let later = 4; bump(); print(later);") == "5");
    CHECK(printed_by("let f = 7; print(f, f());") == "71");
    CHECK(printed_by("let x = 1; x();").ends_with("a number cannot be called"));
    CHECK(printed_by("let g = fn(a) {}; g();").ends_with("takes 1 argument, not 0"));
}

TEST_CASE("maps and closures that nothing holds take no room, and those that are held are bounded") {
    Played played = rotating(R"(let kept = [a=[b=3]];
        fn make(n) { let self = fn() { return self; }; return [f=self, n=n]; }
        for let i = 0; i < 300; i = i + 1 { make(i); make(i); wait(1); } print(kept);)");
    CHECK(played.seconds(6).status() == "finished; printed: [a=[b=3]]");
    CHECK(played.world.drivers.rotation.heap.cells.size() <= 64);
    CHECK(printed_by("let m = []; while 1 { m = [inner=m]; }").ends_with("more values than the limit of 4096"));
}

TEST_CASE("an action's parameters may be worked out as it runs") {
    CHECK(rotating("let n = 10; kaeya walk[f=n * 2]:2, attack;").seconds(2).frames_of(ActionType::Attack) ==
          Frames{40});
    CHECK(printed_by("let h = 3; kaeya skill[hold=h];").ends_with("Kaeya has no skill[hold=3]"));
    CHECK(printed_by("execute_action(0, .action.skill, []);").contains("needs a character and an action"));
}

TEST_CASE("every action goes through the config's own execute_action") {
    Played played = rotating(R"(let inner = execute_action; let count = 0;
        fn early() { kaeya attack:2; }
        fn execute_action(c number, a number, p map) { count = count + 1; delay(7); return inner(c, a, p); }
        early(); print(count);)",
                             without_hitlag);
    CHECK(played.seconds(2).frames_of(ActionType::Attack) == Frames{7, 7 + 21 + 7});
    CHECK(played.status() == "finished; printed: 2");
}

TEST_CASE("a delay begins when the cooldown is over") {
    CHECK(rotating("kaeya skill; delay(5); kaeya skill;").seconds(10).frames_of(ActionType::Skill) == Frames{0, 390});
}

TEST_CASE("a tick hook runs once a tick, and takes no time") {
    CHECK(printed_by("let n = 0; set_on_tick(fn() { n = n + 1; }); wait(30); print(n);", 1) == "30");
    for (const std::string_view body : {"kaeya attack;", "wait(1);", "delay(1);"}) {
        CHECK(printed_by("set_on_tick(fn() { " + std::string(body) + " });").ends_with("cannot act, wait or delay"));
    }
    CHECK(printed_by("set_on_tick(fn() { while 1 { } });").contains("without taking any game time"));
    CHECK(printed_by("while 1 { set_on_tick(f); }").ends_with("than the limit of 16"));
}

TEST_CASE("system functions move and kill targets, and change the switch cooldown and particles' flight") {
    CHECK(rotating("set_target_pos(1, 0, 30); kaeya attack;").seconds(1).world.totals.damage_dealt == 0.0);
    CHECK(printed_by("let before = is_target_dead(1); kill_target(1); print(before, is_target_dead(1));") == "01");
    CHECK(printed_by("set_swap_icd(10); xl swap; set_swap_icd(60); print(.kaeya.swap.cd, .xl.swap.ready);") == "101");
    const auto arrival = [](std::string_view first) {
        return rotating(std::string(first) + "kaeya skill;").seconds(4).all<event::EnergyReceived>().at(0).first;
    };
    CHECK(arrival("") - arrival(R"(set_particle_delay("kaeya", 20);)") == 80);
}

TEST_CASE("a second dash in a row locks dashing for a second and a half") {
    const Frames dashes = rotating("kaeya dash:3;").seconds(4).frames_of(ActionType::Dash);
    CHECK(dashes.at(2) - dashes.at(1) == 90);
    CHECK(printed_by("kaeya dash; let one = .kaeya.dash.ready; kaeya dash; print(one, .kaeya.dash.ready);", 2) == "10");
}

TEST_CASE("a kit's own fields, the animation and keys can be read") {
    CHECK(printed_by("fischl skill; wait(30); print(.fischl.oz-duration > 500, .fischl.oz-source > 0);", 2) == "11");
    CHECK(printed_by("let idle = .state; kaeya attack; print(idle, .state, .previous-action);", 1) == "013");
    CHECK(printed_by("print(.kaeya.weapon == .keys.weapon.dullblade, .xl.id == .keys.char.xiangling);") == "11");
}

TEST_CASE("a rotation counts shards and picks them up") {
    Played played =
        opened(read_scenario(R"({"version": 2, "edition": 2, "camps": [{"members": [)" + std::string(one_dummy) +
                             R"(]}], "party": {"members": ["Kaeya", "Ningguang"]}})"),
               {{"world.pickup_range", 0}});
    played.given(command::SetRotation{R"(kaeya skill; ningguang skill; wait(90);
        print(.gadgets.crystallizeshard.all, pick_up_crystallize("pyro"), pick_up_crystallize("cryo"),
              .gadgets.crystallizeshard.cryo, .kaeya.tags.shielded, .construct.count.ningguang);)"});
    CHECK(played.seconds(5).status() == "finished; printed: 101011");
}

TEST_CASE("text as editors save it is read like clean text") {
    CHECK(refusal_of("\uFEFFKaeya\u00A0attack; // one\r\n\txl skill # two\r\n") == "accepted");
}

TEST_CASE("nesting is bounded") {
    for (const std::string_view opening : {"(", "!", "{", "if 1 {", "sin("}) {
        std::string text;
        for (int depth = 0; depth < 10'000; ++depth) {
            text += opening;
        }
        CHECK(refusal_of(text).ends_with("nested deeper than the limit of 64"));
    }
    CHECK(printed_by("fn again() { again(); } again();").ends_with("calls are nested deeper than the limit of 64"));
}

TEST_CASE("a loop that takes no game time stops with a message") {
    for (const std::string_view body : {"", "wait(0);", "kaeya swap;", "if 0 { kaeya attack; }", "delay(5);"}) {
        const Played played = rotating("let x = 1;\nwhile x { " + std::string(body) + " }").until(2);
        const std::optional<Error> fault = rotation_fault(played.world.drivers);
        REQUIRE(fault);
        CHECK(fault->place == "line 2, column 1");
        CHECK(fault->cause.contains("without taking any game time"));
    }
}

TEST_CASE("a rotation stops at what cannot be done, and says where") {
    CHECK(printed_by("wait(1 / 0);") == "stopped at line 1, column 8: division by zero");
    CHECK(printed_by("let x = 2; while 1 { x = x * x; }").ends_with("a number has grown too large"));
    CHECK(printed_by("lisa attack;") == "stopped at line 1, column 6: Lisa is not in the deployed team");
    CHECK(printed_by("kaeya charge;").contains("must come straight after a normal attack"));
}

TEST_CASE("a copy of the world goes on with the rotation as the original does") {
    Played original = rotating("fn pause() { wait(rand() * 40); } while 1 { kaeya attack:2; pause(); xl attack; }");
    Played copy = original.seconds(3.3);
    CHECK(state_hash(copy.seconds(12).world) == state_hash(original.seconds(12).world));
    CHECK(original.frames_of(ActionType::Attack).size() > 10);
}

}  // namespace campwatch::played
