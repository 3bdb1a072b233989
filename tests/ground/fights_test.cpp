#include "core/reports/describe.hpp"
#include "tests/ground/mazes.hpp"
#include "tests/party/bout.hpp"

namespace campwatch::testing {
namespace {

constexpr std::string_view tall_wall = R"({"name":"palisade","outline":[[-6,4],[6,4],[6,5],[-6,5]],"height":3})";
constexpr std::string_view low_wall = R"({"outline":[[-6,4],[6,4],[6,5],[-6,5]],"height":0.8})";
constexpr std::string_view lake = R"("water":[{"outline":[[-6,2],[6,2],[6,6],[-6,6]]}],)";

std::string obstacles(std::string_view list) { return R"("obstacles":[)" + std::string(list) + "],"; }

std::string camp_with_moves(const std::string& keys, const std::string& members) {
    return "{" + keys + R"("camps":[{"id":"c","members":[)" + members + "]}]}";
}

Sandbox across(std::string_view ground, std::string_view kind = "Hilichurl", Vec2 party = {0, 9}) {
    return Sandbox(camp_with_moves(party_at(party) + std::string(ground), member("a", kind, {0, 0}, 50)));
}

int blows_taken(const Sandbox& box) {
    return static_cast<int>(std::ranges::count_if(
        box.all<event::Damaged>(), [](const event::Damaged& hit) { return hit.target.type == EntityType::Member; }));
}

std::string why_not(const Sandbox& box) {
    const Targets targets = targets_of(box.world);
    const Situation situation{*box.world.scenario, *box.world.tuned, box.world.enemies, targets, box.world.tick};
    std::string text;
    for (const Exit& exit : exits_of(situation, box.row())) {
        describe_exit(text, exit);
    }
    return text;
}

TEST_CASE("a tall wall hides the character and is named, and a low one does not") {
    Sandbox hidden = across(obstacles(tall_wall));
    hidden.run(120);
    CHECK(hidden.state() == EnemyState::Idle);
    CHECK(why_not(hidden).contains("palisade blocks its sight"));
    Sandbox seen = across(obstacles(low_wall));
    seen.run(2);
    CHECK(seen.state() == EnemyState::Alert);
}

TEST_CASE("an enemy goes round a wall or a lake, and strikes") {
    for (const std::string& ground : {obstacles(tall_wall), obstacles(low_wall), std::string(lake)}) {
        CAPTURE(ground);
        Sandbox box = across(ground);
        box.strike({.damage = 1});
        double widest = 0.0;
        while (blows_taken(box) == 0 && box.world.tick < 1200) {
            box.run(10);
            widest = std::max(widest, std::abs(box.body().position.x));
        }
        CHECK(blows_taken(box) > 0);
        CHECK(widest > 6.0);
    }
}

TEST_CASE("in edition 1 an enemy wades") {
    Sandbox box(R"({"edition":1,)" + party_at({0, 9}) + std::string(lake) + R"("camps":[{"id":"c","members":[)" +
                member("a", "Hilichurl", {0, 0}) + "]}]}");
    box.run_until(EnemyState::Windup);
    CHECK(box.body().position == Vec2{0, box.body().position.y});
}

TEST_CASE("an enemy that loses sight goes to the last place, searches for five seconds and gives up") {
    Sandbox box = across(obstacles(R"({"outline":[[10,-9],[11,-9],[11,29],[10,29]]})"), "Hilichurl", {0, 11});
    box.run_until(EnemyState::Chase);
    box.teleport(13, 11);
    while (box.world.enemies.errands[0].tracking.searched == 0 && box.world.tick < 900) {
        box.run(1);
    }
    CHECK(distance(box.body().position, {0, 11}) < 1.5);
    box.expect_change_after(300, EnemyState::Return);
    CHECK(box.cause() == Cause::LostTarget);
}

TEST_CASE("an enemy gives up on a target that it sees and cannot reach") {
    Sandbox box = across(R"("water":[{"outline":[[-9,3],[9,3],[9,20],[-9,20]]}],)", "Hilichurl", {0, 10});
    box.tune("party.stroke_cost", 0);
    box.run_until(EnemyState::Return);
    CHECK(box.cause() == Cause::CutOff);
    CHECK(box.body().position.y < 3.0);
}

TEST_CASE("one whose target has left its territory is not called out again and again by a camp-mate") {
    Sandbox box(
        camp_with_moves(party_at({0, 66}), member("a", "Hilichurl", {0, 0}) + "," + member("b", "Hilichurl", {0, 63})));
    box.run(600);
    CHECK(std::ranges::count_if(box.all<event::StateChanged>(), [](const event::StateChanged& change) {
              return change.transition.cause == Cause::TargetLeft;
          }) == 1);
}

TEST_CASE("an archer shoots over a low wall from where it is, and moves for a line past a tall one") {
    for (const std::string_view wall : {low_wall, tall_wall}) {
        Sandbox box = across(obstacles(wall), "Hilichurl Shooter", {0, 12});
        box.strike({.damage = 1});
        box.run_until(EnemyState::Windup);
        CHECK((std::abs(box.body().position.x) > 5.5) == (wall == tall_wall));
        box.run(600);
        CHECK(box.all<event::Struck>().at(0).landed);
    }
}

TEST_CASE("a wall stops an arrow at one who has stepped behind it") {
    Sandbox box = across(obstacles(R"({"outline":[[-1,13],[1,13],[1,13.1],[-1,13.1]]})"), "Hilichurl Shooter", {0, 11});
    while (box.world.missiles.empty() && box.world.tick < 1200) {
        box.run(1);
    }
    box.teleport(0, 14);
    box.run(90);
    CHECK(box.all<event::Struck>().size() == 1);
    CHECK(blows_taken(box) == 0);
}

TEST_CASE("a wall stops a knockback, the character and a blast") {
    Sandbox box(one_camp(party_at({0, 2}) + obstacles(tall_wall),
                         member("a", "Hilichurl", {0, 3.3}, 50) + "," + member("b", "Hilichurl", {0, 5.5}, 50)));
    box.give(command::Strike{.shape = circle(5), .origin = {0, 2}, .damage = 1, .poise_damage = 500, .impulse = 8});
    box.run(20);
    CHECK(box.body().position.y == Approx(3.6));
    CHECK(box.vitals("c/b").hp == box.vitals("c/b").max_hp);
    box.teleport(3, 2);
    box.give(command::Move{.gait = Gait::Run});
    box.run(40);
    CHECK(box.world.party->position.y == Approx(4.0 - rules_of(box.world).party.radius));
}

TEST_CASE("a light enemy thrown over a shore drowns, and a heavy one or a Hydro slime does not") {
    for (const std::string_view kind : {"Hilichurl", "Wooden Shieldwall Mitachurl", "Hydro Slime"}) {
        CAPTURE(kind);
        Sandbox box(one_camp(party_at({0, -2}) + std::string(lake), member("a", kind, {0, 1.0}, 50)));
        box.tune("knockback.blast", 4);
        box.strike({.damage = 1, .poise_damage = 5000, .impulse = 8});
        box.run(20);
        CHECK((box.cause() == Cause::Drowned) == (kind == "Hilichurl"));
        CHECK((box.body().position.y > 2.0) == !kind.ends_with("Mitachurl"));
    }
}

TEST_CASE("an archer on a tower shoots over a wall, and a sword cannot reach it") {
    const std::string tower = R"({"type":"tower","centre":[0,0],"radius":1,"height":5})";
    Sandbox box = across(obstacles(tower + "," + std::string(tall_wall)), "Hilichurl Shooter", {0, 11});
    box.run(600);
    CHECK(box.all<event::Struck>().at(0).landed);
    box.teleport(0, 1.5);
    box.give(command::Act{.action = ActionType::Attack});
    box.run(40);
    CHECK(std::ranges::contains(box.all<event::Damaged>(), Application::OutOfReach, &event::Damaged::application));
    CHECK(box.body().position == Vec2{0, 0});
}

TEST_CASE("whoever is placed in a wall stands beside it") {
    const Sandbox box(one_camp(party_at({3, 4.8}) + obstacles(tall_wall), member("a", "Hilichurl", {0, 4.2})));
    CHECK(box.body().home.y == Approx(3.6));
    CHECK(box.world.party->position.y == Approx(5.0 + rules_of(box.world).party.radius));
}

TEST_CASE("a hit lights a barrel, whose blast burns those near and lights the next") {
    Sandbox box(
        one_camp(party_at({0, -20}) + R"("barrels":[[0,-3],[3,-3],[30,0]],)", member("a", "Hilichurl", {-1, 0}, 90)));
    box.give(command::Strike{.shape = circle(0.5), .origin = {0, -3}});
    box.run(18);
    CHECK(box.vitals().hp == box.vitals().max_hp);
    box.run(1);
    // Eight times the multiplier of level 90.
    CHECK(box.vitals().max_hp - box.vitals().hp == Approx(8 * 1446.85).epsilon(1e-4));
    box.run(19);
    // One unit, taxed, 19 frames into the 570 that it lasts.
    CHECK(box.aura(Aura::Pyro) == Approx(0.8 * (1 - 19 / 570.0)).margin(0.002));
    CHECK(box.world.barrels.size() == 1);
}

TEST_CASE("a wall stops a summon's shots and a thrown skill, and a low one does not") {
    for (const auto& [character, hit] : {std::pair{"Fischl", "Oz"},
                                         {"Diona", "Icy Paw"},
                                         {"Ororon", "Spirit Orb"},
                                         {"Klee", "Jumpy Dumpty"},
                                         {"Sigewinne", "Bolstering Bubblebalm"},
                                         {"Navia", "Rosula Shardshot"}}) {
        for (const std::string_view wall : {low_wall, tall_wall}) {
            CAPTURE(character, wall);
            Bout bout(veteran(character), obstacles(wall), {0, 6});
            bout.play(ActionType::Skill);
            bout.run(180);
            CHECK(std::ranges::any_of(bout.hits(hit), [](const event::Damaged& each) { return each.amount > 0.0; }) ==
                  (wall == low_wall));
        }
    }
}

TEST_CASE("a wall stops an arrow and says so, but not the lightning that falls behind it") {
    Bout archer(veteran("Amber"), obstacles(tall_wall), {0, 6});
    archer.play(ActionType::Attack);
    archer.run(60);
    CHECK(std::ranges::contains(archer.all<event::Damaged>(), Application::Obstructed, &event::Damaged::application));
    CHECK(archer.world.totals.damage_dealt == 0.0);
    Bout caster(veteran("Yae Miko"), obstacles(tall_wall), {0, 6});
    caster.play(ActionType::Skill);
    caster.run(300);
    // Her turret strikes on frames 120 and 296.
    CHECK(std::ranges::count_if(caster.all<event::Damaged>(), [](const auto& hit) { return hit.amount > 0.0; }) == 2);
}

TEST_CASE("a rotation goes round a wall to its target") {
    Sandbox box(
        one_camp(R"("driver":"rotation","rotation":"while 1 { kaeya attack; }","tuning":{"enemy.aggro_range":0},)" +
                     party_at({0, 9}) + obstacles(tall_wall),
                 member("a", "Hilichurl", {0, 0}, 90)));
    double widest = 0.0;
    for (; box.world.totals.damage_dealt == 0.0 && box.world.tick < 900; box.run(1)) {
        widest = std::max(widest, std::abs(box.world.party->position.x));
    }
    CHECK(box.world.totals.damage_dealt > 0.0);
    CHECK(widest > 6.0);
}

TEST_CASE("a patrol and a scripted walk go round a wall") {
    Sandbox box(one_camp(R"("script":[{"at":0,"walk_to":[1,0]}],"tuning":{"enemy.aggro_range":0},)" + party_at({1, 9}) +
                             obstacles(tall_wall),
                         member("a", "Hilichurl", {-3, 0}, 2, R"(,"patrol":[[-3,9],[0,4.9]])")));
    while (box.world.enemies.errands[0].patrol_index == 0 && box.world.tick < 900) {
        box.run(1);
    }
    CHECK(distance(box.body().position, {-3, 9}) < 0.2);
    CHECK(box.world.party->position == Vec2{1, 0});
    box.run(600);
    CHECK(box.body().position.y > 5.0);
}

TEST_CASE("obstacles are written as they are read, and a bad one is named") {
    const std::string text = one_camp(
        obstacles(std::string(tall_wall) + R"(,{"type":"hut","centre":[9,0],"radius":1.5})") + R"("barrels":[[1,2]],)",
        "");
    const std::string written = write_scenario(**read_scenario(text));
    const Shared<Scenario> again = *read_scenario(written);
    CHECK(write_scenario(*again) == written);
    CHECK(again->obstacles[1].name == "hut 2");
    CHECK(again->barrels.size() == 1);
    const auto fault = [](std::string_view obstacle) {
        return message_of(read_scenario(one_camp(obstacles(obstacle), "")).error());
    };
    CHECK(fault(R"({"height":2})").contains("obstacles[0]"));
    CHECK(fault(R"({"outline":[[0,0],[2,2],[2,0],[0,2]]})").contains("crosses itself"));
}

Sandbox camp_in_maze(Random& rolls, Driver driver) {
    const std::vector<Obstacle> maze = random_maze(rolls);
    const std::vector<Vec2> open = open_points(maze, 0.8);
    std::string members;
    for (const std::string_view kind :
         {"Hilichurl Fighter", "Hilichurl Shooter", "Pyro Slime", "Blazing Axe Mitachurl", "Hydro Abyss Mage"}) {
        const Vec2 place = open[draw_index(rolls, static_cast<std::uint32_t>(open.size()))];
        members += (members.empty() ? "" : ",") + member(kind.substr(kind.size() - 4), kind, place);
    }
    const std::string tuning = R"("tuning":{"enemy.leash_distance":200},)";
    auto scenario =
        std::make_shared<Scenario>(**read_scenario(camp_with_moves(tuning + party_at(open.back()), members)));
    scenario->obstacles = maze;
    scenario->driver = driver;
    Sandbox box(one_camp("", ""));
    box.world = make_world(start_of(scenario));
    return box;
}

// The deepest that any body has been in an obstacle.
double play_among_obstacles(Sandbox& box, Tick ticks) {
    const World& world = box.world;
    const std::vector<Obstacle>& maze = world.scenario->obstacles;
    double deepest = 0.0;
    for (Tick tick = 0; tick < ticks; tick += 3) {
        box.run(3);
        deepest = std::max(deepest, rules_of(world).party.radius - clearance(maze, world.party->position));
        for (const Body& body : world.enemies.bodies) {
            deepest = std::max(deepest, body.radius - clearance(maze, body.position));
        }
    }
    return deepest;
}

TEST_CASE("in random mazes a roused camp reaches the character, enters no obstacle, and settles") {
    Random rolls = random_stream(3, "camps");
    for (int maze = 0; maze < 4; ++maze) {
        CAPTURE(maze);
        Sandbox box = camp_in_maze(rolls, Driver::Script);
        box.strike({.damage = 1}, "c/hter");
        CHECK(play_among_obstacles(box, 1800) < 1e-5);
        // An arrow would not show that anyone had walked there.
        const auto is_fighters_blow = [](const event::Struck& blow) {
            return blow.enemy == enemy_id(0) && blow.landed;
        };
        CHECK(std::ranges::any_of(box.all<event::Struck>(), is_fighters_blow));
        Sandbox copy = box;
        for (Sandbox* each : {&box, &copy}) {
            each->teleport(500, 0);
            CHECK(play_among_obstacles(*each, 1500) < 1e-5);
        }
        CHECK(state_hash(copy.world) == state_hash(box.world));
        CHECK(std::ranges::all_of(box.world.enemies.minds,
                                  [](const Mind& mind) { return mind.state == EnemyState::Idle; }));
    }
}

TEST_CASE("in random mazes the pilot finds and defeats everyone") {
    Random rolls = random_stream(4, "pilots");
    for (int maze = 0; maze < 3; ++maze) {
        CAPTURE(maze);
        Sandbox box = camp_in_maze(rolls, Driver::Pilot);
        while (enemy_count(box.world.enemies) > 0 && box.world.tick < 9000) {
            CHECK(play_among_obstacles(box, 600) < 1e-5);
        }
        CHECK(enemy_count(box.world.enemies) == 0);
    }
}

}  // namespace
}  // namespace campwatch::testing
