#include <zlib.h>

#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <fstream>
#include <glm/geometric.hpp>
#include <set>
#include <sstream>

#include "core/enemy/foresight.hpp"
#include "tests/enemy/move_set_sandbox.hpp"
#include "web/bodies/acting.hpp"

namespace campwatch::testing {
namespace {

using namespace web::bodies;

std::string files_in(const char* folder) {
    std::ostringstream text;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        text << std::ifstream(file.path()).rdbuf();
    }
    return text.str();
}

std::string body_files() { return files_in("assets/bodies"); }

const Library& library() {
    static const Result<Library> read = read_library(body_files());
    if (!read) {
        FAIL(message_of(read.error()));
    }
    return *read;
}

const Kind& subject_of(const Sandbox& box) {
    return kind_of(*box.world.scenario, spawn_of(*box.world.scenario, box.id().index));
}

Moment moment_of(const Sandbox& box, const Model& model, float blend = 1.0F) {
    const World& world = box.world;
    const Targets targets = targets_of(world);
    const Situation situation{*world.scenario, *world.tuned, world.enemies, targets, world.tick};
    return enemy_act(situation, box.row(), model, blend).moment;
}

Moment moment_of(const Sandbox& box, float blend = 1.0F) {
    return moment_of(box, *look_of(library(), subject_of(box)).model, blend);
}

// A few ticks after a hit with these keys.
Sandbox struck_character(const std::string& keys, const std::string& more_effects = "") {
    Sandbox box = scripted_duel(2, R"("ailments":{"cage":{"lasts":100,"holds":true}},
        "hits":{"chill":{"circle":4,"damage":"1%","element":"cryo","gauge":2},"blow":{"circle":4,"damage":"1%",)" +
                                       keys + R"(}},"moves":{"hit":{"range":4,"windup":10,"recovery":300,
        "do":[{"hit":"blow"})" + more_effects +
                                       "]}}");
    box.run_until(EnemyState::Recovery);
    box.run(4);
    return box;
}

std::vector<glm::vec3> places_of(const Model& model, const Moment& moment, const Costume& costume = {}) {
    Instances instances;
    place_parts(library(), model, moment, Frame(1.0F), costume, instances);
    std::vector<glm::vec3> places;
    for (const auto& list : instances) {
        for (const Instance& instance : list) {
            places.push_back(corner_of(instance, {0.5F, 0.5F, 1.0F}));
        }
    }
    return places;
}

float farthest_moved(const Model& model, const Moment& from, const Moment& to) {
    const std::vector<glm::vec3> before = places_of(model, from);
    const std::vector<glm::vec3> after = places_of(model, to);
    float farthest = 0.0F;
    for (std::size_t index = 0; index < before.size(); ++index) {
        REQUIRE(std::isfinite(glm::length(after[index])));
        farthest = std::max(farthest, glm::distance(before[index], after[index]));
    }
    return farthest;
}

}  // namespace

TEST_CASE("every built-in kind has a body of its own, in proportion to its hurtbox") {
    const Sandbox box = duel(50);
    int games_own = 0;
    for (const Kind& kind : box.world.scenario->catalog->kinds) {
        const Model& model = *look_of(library(), kind).model;
        const double metres = model.height * kind.size * 0.4 / model.fits;
        CAPTURE(kind.name, kind.size, metres);
        CHECK(&model != &library().models.front());
        CHECK(metres > kind.size * 0.4);
        CHECK(metres < kind.size * 0.4 * 8.0);
        games_own += kind.id > 1000 && !kind.is_part ? 1 : 0;
    }
    CHECK(games_own == 325);
}

TEST_CASE("there are at least forty families, and some kind wears each") {
    const Sandbox box = duel(50);
    std::set<std::string> unworn;
    for (const Model& model : library().models) {
        if (!model.title.empty()) {
            unworn.insert(model.name);
        }
    }
    CHECK(unworn.size() >= 40);
    for (const Kind& kind : box.world.scenario->catalog->kinds) {
        unworn.erase(look_of(library(), kind).model->family);
    }
    CAPTURE(unworn);
    CHECK(unworn.empty());
}

TEST_CASE("a kind's name gives its family and its element") {
    const auto look = [](std::string_view name) { return find_look(library(), name).value(); };
    CHECK(look("Large Cryo Slime").model->family == "slime");
    CHECK(look("Large Cryo Slime").element == Element::Cryo);
    CHECK(look("Electro Cicin").model->family == "cicin");
    CHECK(look("Fatui Electro Cicin Mage").model->family == "cicin_mage");
    CHECK(look("Blazing Brilliance: Frostnight Scion").element == Element::Pyro);
    CHECK(look("Wooden Shieldwall Mitachurl").model->holds_shield);
    CHECK_FALSE(look("Blazing Axe Mitachurl").model->holds_shield);
}

TEST_CASE("every character has a figure") {
    const Sandbox box = duel(50);
    for (const Character& character : box.world.scenario->catalog->characters) {
        CAPTURE(character.name);
        CHECK(&figure_of(library(), character) != &library().models.front());
    }
}

TEST_CASE("a user's kind wears the body that it names, or else that of the kind it is like, and plays the same") {
    const auto fight = [](const std::string& keys) {
        const std::string kinds = R"("kinds":[{"id":900,"name":"Slime Eater","like":"Ruin Guard")" + keys + "}],";
        Sandbox box(one_camp(kinds + party_at({0, 5}), member("a", "Slime Eater", {0, 0})));
        box.run(300);
        return box;
    };
    const auto family = [](const Sandbox& box) { return look_of(library(), subject_of(box)).model->family; };
    CHECK(family(fight("")) == "guard");
    CHECK(family(fight(R"(,"body":"regisvine")")) == "regisvine");
    CHECK(family(fight(R"(,"body":"Pyro Abyss Mage")")) == "mage");
    CHECK(family(fight(R"(,"body":"no such thing")")) == "guard");
    CHECK(state_hash(fight("").world) == state_hash(fight(R"(,"body":"regisvine")").world));
}

TEST_CASE("a move set's own part wears the figure of its name") {
    const Sandbox box = scripted_duel(3, idle_move + R"(,"minions":{
        "prism":{"limit":1,"kind":{"like":"Electro Slime"}}, "twin":{"limit":1,"kind":{"like":"Electro Slime"}}})");
    const auto look = [&](std::size_t minion) {
        return look_of(library(), box.world.scenario->catalog->kinds[subject_of(box).move_set->minions[minion].kind]);
    };
    CHECK(look(0).model->name == "Prism part");
    CHECK(look(0).element == Element::Electro);
    CHECK(look(1).model->family == "slime");
}

TEST_CASE("every body visibly winds up, strikes, staggers and dies") {
    for (const Model& model : library().models) {
        CAPTURE(model.name);
        for (const std::string_view gesture : gesture_names) {
            const auto clip = static_cast<Clip>(std::ranges::find(clip_names, gesture) - clip_names.begin());
            CAPTURE(gesture);
            CHECK(std::max(farthest_moved(model, {}, {clip, 0.75F}), farthest_moved(model, {}, {clip, 1.0F})) > 0.04F);
        }
        CHECK(farthest_moved(model, {model.strike, 0.75F}, {model.strike, 1.0F}) > 0.1F);
        CHECK(farthest_moved(model, {}, {Clip::Stagger, 0.3F}) > 0.1F);
        CHECK(farthest_moved(model, {}, {Clip::Death, 2.0F}) > 0.1F);
    }
}

TEST_CASE("the blow lands on the tick of each hit, wherever a slider puts it") {
    for (const double windup_seconds : {0.8, 0.3, 2.5}) {
        Sandbox box = scripted_duel(2, R"("hits":{"cut":{"circle":4,"damage":"1%"}},"moves":{"flurry":{"range":4,
            "motion":"thrust","windup":40,"recovery":90,"do":[{"hit":"cut","at":[6,36]}]}})");
        box.tune("enemy.windup_time", windup_seconds);
        box.run_until(EnemyState::Windup);
        int blows = 0;
        while (is_in_move(box.world.enemies.minds[box.row()])) {
            box.events.clear();
            box.run(1);
            const bool struck = !box.all<event::AreaStruck>().empty();
            const Moment moment = moment_of(box);
            CHECK(struck == (moment.clip == Clip::Thrust && moment.phase == 1.0F));
            blows += struck ? 1 : 0;
        }
        CHECK(blows == 2);
    }
}

TEST_CASE("a plain attack's blow lands on the tick of its hit too") {
    Sandbox box = duel(1.5);
    box.run_until(EnemyState::Windup);
    while (box.all<event::Struck>().empty()) {
        CHECK(moment_of(box).phase < 1.0F);
        box.run(1);
    }
    CHECK(moment_of(box).phase == 1.0F);
    CHECK(moment_of(box, 0.5F).phase < 1.0F);
}

TEST_CASE("a pose follows from the world and the fraction of a tick alone") {
    Sandbox box(R"({)" + party_at({0, 5}) + R"("camps":[{"id":"c","members":[)" +
                member("a", "Blazing Axe Mitachurl", {0, 0}) + "]}]}");
    std::set<Clip> seen;
    for (int tick = 0; tick < 900; ++tick) {
        const Moment before = moment_of(box);
        const EnemyState state = box.state();
        box.run(1);
        box.events.clear();
        // A copy has none of the working notes that playing leaves, as after a seek.
        const Sandbox copy = box;
        CHECK(moment_of(copy, 0.3F) == moment_of(box, 0.3F));
        // Within one state, a tick starts where the last one ended.
        if (const Moment start = moment_of(box, 0.0F); box.state() == state && start.clip == before.clip) {
            CHECK(start.phase == Approx(before.phase).margin(1e-4));
        }
        seen.insert(before.clip);
    }
    CHECK(seen.size() >= 3);
}

TEST_CASE("a frozen body holds its pose") {
    Sandbox box = duel(1.5);
    box.run_until(EnemyState::Windup);
    box.strike({.element = Element::Hydro, .gauge = 2.0});
    box.strike({.element = Element::Cryo, .gauge = 2.0});
    box.run(2);
    REQUIRE(box.world.enemies.minds[box.row()].frozen);
    const Moment held = moment_of(box);
    box.run(20);
    CHECK(moment_of(box, 0.4F) == held);
}

TEST_CASE("a held shield loses pieces as it wears, and is gone when it breaks") {
    const Model& model = *find_look(library(), "Wooden Shieldwall Mitachurl").value().model;
    const auto parts = [&](float share) { return places_of(model, {}, {.shield = share}).size(); };
    CHECK(parts(0.4F) < parts(1.0F));
    CHECK(parts(0.0F) < parts(0.01F));
}

TEST_CASE("a cue shows parts, hides them, moves a bone and changes the clips") {
    const Result<Library> read = read_library(body_files() + R"(
        body cued Cued; moves plain; bone hips root 0 0 1; ball white 0 0 0, .1
        when angry; gem red 0 0 1, .1; rest hips > 0 0 2; moves blob
        unless angry sleepy; box red 0 0 0, .1)");
    REQUIRE(read);
    const Model& model = *find_model(*read, "cued");
    const auto drawn = [&](std::string_view cue, Clip clip = Clip::Idle) {
        Instances instances;
        place_parts(*read, model, {.clip = clip, .phase = 0.5F, .cues = cue_of(model, cue)}, Frame(1.0F), {},
                    instances);
        return instances;
    };
    const auto count = [&](std::string_view cue, Form form) { return drawn(cue)[std::to_underlying(form)].size(); };
    CHECK((count("calm", Form::Gem) == 0 && count("calm", Form::Bar) == 1));
    CHECK((count("angry", Form::Gem) == 1 && count("angry", Form::Bar) == 0));
    CHECK((count("sleepy", Form::Gem) == 0 && count("sleepy", Form::Bar) == 0));
    CHECK(drawn("calm")[0][0].frame[3].z == Approx(1.0));
    CHECK(drawn("angry")[0][0].frame[3].z == Approx(3.0));
    // A blob hops as it walks.
    CHECK(drawn("angry", Clip::Walk)[0][0].frame[3].z == Approx(3.22));
}

TEST_CASE("a stance, a shield and a running move are cues") {
    Sandbox box = scripted_duel(2, R"("stances":{"calm":{},"angry":{}},
        "shields":{"plate":{"element":"geo","gauge":2}},
        "moves":{"roar":{"range":4,"windup":20,"recovery":20,"do":[{"stance":"angry"},{"raise":"plate"}]}})");
    Model model = library().models.front();
    model.cues = {"calm", "angry", "plate", "roar", "recovery"};
    box.run_until(EnemyState::Windup);
    CHECK(moment_of(box, model).cues == 0b01001);
    box.run_until(EnemyState::Recovery);
    box.run(1);
    CHECK(moment_of(box, model).cues == 0b11110);
    box.run_until(EnemyState::Chase);
    CHECK(moment_of(box, model).cues == 0b00110);
}

TEST_CASE("every cue is a key of some built-in move set") {
    const std::string move_sets = files_in("assets/move_sets");
    std::set<std::string> cues;
    for (const Model& model : library().models) {
        cues.insert(model.cues.begin(), model.cues.end());
    }
    cues.erase("recovery");
    CHECK_FALSE(cues.empty());
    for (const std::string& cue : cues) {
        CAPTURE(cue);
        CHECK(move_sets.find('"' + cue + "\": {") != std::string::npos);
    }
}

TEST_CASE("a launched character flies head first, lies, and is up as the stagger ends") {
    Sandbox box = struck_character(R"("poise":900,"impulse":6)");
    const Reeling reeling = box.world.party->plight.reeling;
    REQUIRE(reeling.stagger == Stagger::Launch);
    const Model& model = *find_model(library(), "Kaeya");
    const auto head = [&] {
        const Act act = character_act(box.world, model, 1.0F);
        Instances instances;
        return place_parts(library(), model, act.moment, placed(act, {}, box.world.party->facing, 1.0F), {}, instances);
    };
    box.run(reeling.lands_at - box.world.tick);
    CHECK(head().z < 0.4F);
    CHECK(glm::dot(glm::vec2(head()), glm::vec2(reeling.away)) > 0.5F);
    box.run(reeling.until - box.world.tick);
    CHECK(head().z > 1.2F);
}

TEST_CASE("the character's body shows a flinch and a cage, and stands still in ice") {
    const Model& model = *find_model(library(), "Kaeya");
    const auto moment = [&](const Sandbox& box) { return character_act(box.world, model, 1.0F).moment; };
    CHECK(moment(struck_character(R"("poise":900,"impulse":2)")).clip == Clip::Stagger);
    CHECK(moment(struck_character(R"("inflicts":"cage")")).clip == Clip::Daze);
    Sandbox box = struck_character(R"("element":"hydro","gauge":2)", R"(,{"hit":"chill","at":1})");
    REQUIRE(box.world.party->plight.reeling.stagger == Stagger::Frozen);
    const Moment held = moment(box);
    box.run(10);
    CHECK(moment(box) == held);
}

TEST_CASE("a mistake in the body files is reported with its block and its statement") {
    using Catch::Matchers::ContainsSubstring;
    const auto error = [](const std::string& more) {
        const Result<Library> read = read_library(body_files() + "body oops Oops\n" + more);
        return read ? "" : message_of(read.error());
    };
    CHECK(error("ball white 0 0 0, 1").empty());
    CHECK_THAT(error("ball whit 0 0 0, 1"), ContainsSubstring("oops") && ContainsSubstring("unknown colour whit"));
    CHECK_THAT(error("ball white 0 0"), ContainsSubstring("it ends too soon"));
    CHECK_THAT(error("on elbow"), ContainsSubstring("it has no bone elbow"));
    CHECK_THAT(error("when"), ContainsSubstring("it ends too soon"));
    CHECK_THAT(error("use oops"), ContainsSubstring("it uses itself"));
    CHECK_THAT(error("ball white 0 0 nan, 1"), ContainsSubstring("at most 10,000 either way"));
    CHECK_THAT(error("ball white 0 0 0, 1 round 1e12"), ContainsSubstring("at most 10,000 either way"));
    CHECK_THAT(error("ball white 0 0 0, 1 round 1001"), ContainsSubstring("at most 1,000 parts"));
    // Each piece uses the next ten times.
    std::string pieces;
    for (int use = 0; use < 100; ++use) {
        const std::string next = "p" + std::to_string(use / 10);
        pieces += "use " + next + (use % 10 == 9 ? "\npiece " + next : "") + "\n";
    }
    CHECK_THAT(error(pieces), ContainsSubstring("limit of 10,000 statements"));
}

TEST_CASE("all the models and clips are under 100 kB compressed") {
    const std::string text = body_files();
    std::vector<Bytef> packed(compressBound(text.size()));
    uLongf size = packed.size();
    REQUIRE(compress(packed.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size()) == Z_OK);
    CHECK(size < 100'000);
}

}  // namespace campwatch::testing
