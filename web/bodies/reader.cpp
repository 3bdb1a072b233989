#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "core/json/json_cursor.hpp"
#include "web/bodies/model.hpp"
#include "web/bodies/pose.hpp"
#include "web/bodies/statements.hpp"

namespace campwatch::web::bodies {
namespace {

constexpr int deepest_use = 12;
// `use` and `round` multiply what is written, so the text's length bounds neither of these.
constexpr std::size_t most_model_parts = 1000;
constexpr std::size_t most_used_statements = 10'000;
constexpr float plate_thickness = 0.012F;

struct Reading {
    std::vector<Block> blocks;
    std::vector<std::string> bone_names{"root"};
    Library library;
    std::size_t used_statements = 0;  // by the model or the clips being read
};

// Where a piece is put on its bone.
struct Fitting {
    float scale = 1.0F;
    glm::vec3 offset{0.0F};
};

// A model as it is read. Colours are looked up last, so that a later statement can repaint what it inherits.
struct Draft {
    Reading& reading;
    Model model{.bones = {Bone{}}};
    std::vector<std::pair<std::string_view, std::string_view>> colours;
    std::vector<std::pair<std::string_view, Statement>> paints;  // of each part
    std::vector<std::uint8_t> on{0};                             // one bone, or a right and a left
    Condition condition;                                         // of what is read next
};

const Block& block_called(Reading& reading, Statement& statement, int depth) {
    const std::string_view name = statement.word();
    const auto found = std::ranges::find(reading.blocks, name, &Block::name);
    if (found == reading.blocks.end() || depth > deepest_use) {
        statement.fail(depth > deepest_use ? "it uses itself" : "nothing is called " + std::string(name));
    }
    reading.used_statements += found->statements.size();
    if (reading.used_statements > most_used_statements) {
        statement.fail("it uses more than the limit of 10,000 statements");
    }
    return *found;
}

// "arm*" is "arm.r" and "arm.l".
std::vector<std::uint8_t> bone_names_of(Reading& reading, std::string_view word, const Statement& statement) {
    const bool pair = word.ends_with('*');
    std::vector<std::uint8_t> names;
    for (std::size_t side = 0; side < (pair ? 2U : 1U); ++side) {
        const std::string name =
            pair ? std::string(word.substr(0, word.size() - 1)) + (side == 0 ? ".r" : ".l") : std::string(word);
        auto& known = reading.bone_names;
        names.push_back(static_cast<std::uint8_t>(std::ranges::find(known, name) - known.begin()));
        if (names.back() == most_bones) {
            statement.fail("too many different names of bones");
        }
        if (names.back() == known.size()) {
            known.push_back(name);
        }
    }
    return names;
}

std::size_t index_of_bone(const Model& model, std::uint8_t name) {
    return static_cast<std::size_t>(std::ranges::find(model.bones, name, &Bone::name) - model.bones.begin());
}

std::vector<std::uint8_t> bones_of(Draft& draft, std::string_view word, const Statement& statement) {
    std::vector<std::uint8_t> bones = bone_names_of(draft.reading, word, statement);
    for (std::uint8_t& bone : bones) {
        bone = static_cast<std::uint8_t>(index_of_bone(draft.model, bone));
        if (bone == draft.model.bones.size()) {
            statement.fail("it has no bone " + std::string(word));
        }
    }
    return bones;
}

Joint joint_from(Statement& statement) {
    Joint joint{.turn = statement.numbers()};
    joint.shift = statement.take(">") ? statement.point() : joint.shift;
    joint.growth = statement.take("x") ? statement.sizes() - 1.0F : joint.growth;
    return joint;
}

void read_clips(Reading& reading, const Block& block, ClipSet& set, int depth) {
    std::vector<Key>* keys = nullptr;
    for (Statement statement : block.statements) {
        if (statement.take("use")) {
            read_clips(reading, block_called(reading, statement, depth), set, depth + 1);
        } else if (statement.take("clip")) {
            keys = &set.clips[statement.one_of(clip_names)];
            *keys = statement.take("as") ? set.clips[statement.one_of(clip_names)] : std::vector<Key>();
        } else {
            const float phase = statement.number();
            if (keys == nullptr || (!keys->empty() && phase <= keys->back().phase)) {
                statement.fail("a key follows a clip, in order of phase");
            }
            Key& key = keys->emplace_back(phase);
            if (statement.take("same") && keys->size() > 1) {
                key.channels = (*keys)[keys->size() - 2].channels;
            }
            while (!statement.done()) {
                const std::vector<std::uint8_t> names = bone_names_of(reading, statement.word(), statement);
                const Joint joint = joint_from(statement);
                for (const std::uint8_t name : names) {
                    key.channels.push_back({name, joint});
                }
            }
        }
        statement.finish();
    }
}

// A new bone, or a new place for one that it has.
void read_bone(Draft& draft, Statement& statement) {
    const std::vector<std::uint8_t> names = bone_names_of(draft.reading, statement.word(), statement);
    const std::vector<std::uint8_t> parents = bones_of(draft, statement.word(), statement);
    const glm::vec3 offset = statement.point();
    std::vector<Bone>& bones = draft.model.bones;
    draft.on.clear();
    for (std::size_t side = 0; side < names.size(); ++side) {
        const std::size_t index = index_of_bone(draft.model, names[side]);
        Bone& bone = index == bones.size() ? bones.emplace_back(names[side]) : bones[index];
        bone.parent = parents[side % parents.size()];
        bone.left = draft.reading.bone_names[bone.name].ends_with(".l");
        bone.offset = offset * glm::vec3(bone.left ? -1.0F : 1.0F, 1.0F, 1.0F);
        draft.on.push_back(static_cast<std::uint8_t>(index));
        if (bone.parent >= index) {
            statement.fail("a bone comes after its parent");
        }
    }
}

// With z from `start` to `end`, and x as near to the right as it can be.
Frame frame_between(glm::vec3 start, glm::vec3 end, float width, float depth) {
    const glm::vec3 along = glm::normalize(end - start);
    const glm::vec3 hint = std::abs(along.x) > 0.8F ? glm::vec3(0.0F, 1.0F, 0.0F) : glm::vec3(1.0F, 0.0F, 0.0F);
    const glm::vec3 across = glm::normalize(hint - (along * glm::dot(hint, along)));
    return {across * width, glm::cross(along, across) * depth, end - start, start};
}

// None if `shape` is no shape.
std::optional<Part> shape_from(std::string_view shape, Statement& statement) {
    Part part;
    if (shape == "rod" || shape == "bar" || shape == "egg" || shape == "shard") {
        const glm::vec3 start = statement.point();
        const glm::vec3 end = statement.point();
        const float radius = statement.number();
        if (start == end || radius <= 0.0F) {
            statement.fail("it needs a length and a radius");
        }
        const bool tapers = shape == "rod" || shape == "bar";
        part.taper = tapers ? statement.number_or(radius) / radius : 1.0F;
        part.frame = frame_between(tapers ? start : (start + end) / 2.0F, end, radius, radius * statement.number_or(1));
        part.form = tapers ? (shape == "rod" ? Form::Rod : Form::Bar) : (shape == "egg" ? Form::Ball : Form::Gem);
    } else if (shape == "tri") {
        const glm::vec3 corner = statement.point();
        const glm::vec3 first = statement.point() - corner;
        const glm::vec3 second = statement.point() - corner;
        part.form = Form::Plate;
        part.frame = {first, second, glm::normalize(glm::cross(first, second)) * plate_thickness, corner};
    } else if (shape == "ball" || shape == "dome" || shape == "box" || shape == "gem" || shape == "ring") {
        const glm::vec3 centre = statement.point();
        const glm::vec3 size = statement.sizes();
        const glm::mat3 axes = rotation(statement.take("turn") ? statement.numbers() : glm::vec3(0.0F));
        part.frame = {axes[0] * size.x, axes[1] * size.y, axes[2] * size.z, centre};
        part.form = shape == "ball" ? Form::Ball : shape == "dome" ? Form::Dome : Form::Gem;
        part.form = shape == "ring" ? Form::Ring : part.form;
        if (shape == "box") {
            part.form = Form::Bar;
            part.frame[3] -= part.frame[2];
            part.frame[2] *= 2.0F;
        }
    } else {
        return std::nullopt;
    }
    return part;
}

void add_part(Draft& draft, Part part, bool mirrored) {
    for (int axis = 0; mirrored && axis < 4; ++axis) {
        part.frame[axis].x *= -1.0F;
    }
    // Its faces must keep their winding, and each form is symmetrical along this axis.
    if (glm::determinant(glm::mat3(part.frame)) < 0.0F) {
        part.frame[part.form == Form::Plate ? 2 : 0] *= -1.0F;
    }
    const glm::vec3 size{glm::length(part.frame[0]), glm::length(part.frame[1]), glm::length(part.frame[2])};
    part.size = std::sqrt(std::max({size.x * size.y, size.y * size.z, size.z * size.x}));
    part.form = part.form == Form::Ball && std::min({size.x, size.y, size.z}) > 0.19F ? Form::Orb : part.form;
    part.condition = draft.condition;
    draft.model.parts.push_back(part);
}

void read_part(Draft& draft, std::string_view shape, Statement& statement, const Fitting& fitting) {
    const bool pair = shape.ends_with('*');
    const std::string_view colour = statement.word();
    std::optional<Part> part = shape_from(shape.substr(0, shape.size() - (pair ? 1 : 0)), statement);
    if (!part) {
        statement.fail("unknown word " + std::string(shape));
    }
    // Copies round the upright axis, or round the one that points ahead.
    const bool fans = statement.take("fan");
    const int copies = fans || statement.take("round") ? static_cast<int>(statement.number()) : 1;
    const float step = statement.number_or(360.0F / static_cast<float>(std::max(copies, 1)));
    Frame fitted(fitting.scale);
    fitted[3] = fitting.offset;
    for (int copy = 0; copy < copies; ++copy) {
        const float degrees = step * static_cast<float>(copy);
        const Frame turned(rotation({0.0F, fans ? degrees : 0.0F, fans ? 0.0F : degrees}));
        for (const std::uint8_t bone : draft.on) {
            for (int side = 0; side < (pair ? 2 : 1); ++side) {
                if (draft.model.parts.size() == most_model_parts) {
                    statement.fail("a model has at most 1,000 parts");
                }
                Part placed = *part;
                placed.bone = bone;
                placed.frame = within(fitted, within(turned, part->frame));
                add_part(draft, placed, (side == 1) != draft.model.bones[bone].left);
                draft.paints.emplace_back(colour, statement);
            }
        }
    }
}

void strip_bones(Draft& draft) {
    for (std::size_t index = draft.model.parts.size(); index-- > 0;) {
        if (std::ranges::contains(draft.on, draft.model.parts[index].bone)) {
            draft.model.parts.erase(draft.model.parts.begin() + static_cast<std::ptrdiff_t>(index));
            draft.paints.erase(draft.paints.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
}

Cues cues_from(Model& model, Statement& statement) {
    Cues cues = 0;
    while (cues == 0 || !statement.done()) {
        const std::string_view word = statement.word();
        const auto index = static_cast<std::size_t>(std::ranges::find(model.cues, word) - model.cues.begin());
        if (index == most_cues) {
            statement.fail("too many different cues");
        }
        if (index == model.cues.size()) {
            model.cues.emplace_back(word);
        }
        cues |= Cues{1} << index;
    }
    return cues;
}

void read_rest(Draft& draft, Statement& statement) {
    Model& model = draft.model;
    while (!statement.done()) {
        const std::vector<std::uint8_t> bones = bones_of(draft, statement.word(), statement);
        const Joint joint = joint_from(statement);
        for (const std::uint8_t bone : bones) {
            if (draft.condition.cues == 0) {
                model.bones[bone].rest = joint;
            } else {
                model.bearings.push_back({.condition = draft.condition, .channel = {model.bones[bone].name, joint}});
            }
        }
    }
}

void read_moves(Draft& draft, Statement& statement) {
    const auto& sets = draft.reading.library.clip_sets;
    const auto clips =
        static_cast<std::size_t>(std::ranges::find(sets, statement.word(), &ClipSet::name) - sets.begin());
    if (clips == sets.size()) {
        statement.fail("no clips have that name");
    }
    if (draft.condition.cues == 0) {
        draft.model.clips = clips;
    } else {
        draft.model.bearings.push_back({.condition = draft.condition, .clips = clips});
    }
}

// Returns whether `verb` is one of these.
bool read_trait(Draft& draft, std::string_view verb, Statement& statement) {
    Model& model = draft.model;
    if (verb == "colour") {
        while (!statement.done()) {
            const std::string_view name = statement.word();
            draft.colours.emplace(draft.colours.begin(), name, statement.word());
        }
    } else if (verb == "when" || verb == "unless" || verb == "armour") {
        draft.condition = {cues_from(model, statement), verb == "unless", verb == "armour"};
        model.armour |= draft.condition.wears ? draft.condition.cues : 0;
    } else if (verb == "always") {
        draft.condition = {};
    } else if (verb == "rest") {
        read_rest(draft, statement);
    } else if (verb == "whirl") {
        model.bones[draft.on.front()].whirl = statement.numbers();
    } else if (verb == "moves") {
        read_moves(draft, statement);
    } else if (verb == "fits") {
        model.fits = std::max(statement.number(), 0.01F);
    } else if (verb == "element") {
        model.element = static_cast<Element>(statement.one_of(element_names));
    } else if (verb == "usually") {
        model.usual_element = static_cast<Element>(statement.one_of(element_names));
    } else if (verb == "strikes") {
        model.strike = static_cast<Clip>(statement.one_of(clip_names));
    } else if (verb == "burrows") {
        model.burrows = true;
    } else if (verb == "alone") {
        model.alone = true;
    } else if (verb == "weak") {
        model.weak_bone = draft.on.front();
    } else {
        return false;
    }
    return true;
}

void read_block(Draft& draft, const Block& block, const Fitting& fitting, int depth) {
    const Condition outer = draft.condition;
    // One family may be built on another.
    if (block.sort == "body" && draft.model.family.empty()) {
        draft.model.family = block.name;
    }
    for (Statement statement : block.statements) {
        const std::string_view verb = statement.word();
        if (verb == "on" || verb == "redo") {
            draft.on = bones_of(draft, statement.word(), statement);
        } else if (verb == "hold" || verb == "offhand") {
            draft.on = bones_of(draft, verb == "hold" ? "hand.r" : "hand.l", statement);
            draft.model.bones[draft.on.front()].rest = {};
        }
        if (verb == "redo" || verb == "hold" || verb == "offhand") {
            strip_bones(draft);
        }
        if (verb == "use" || verb == "hold" || verb == "offhand") {
            const Block& used = block_called(draft.reading, statement, depth);
            const float scale = statement.number_or(1.0F);
            const glm::vec3 offset = fitting.offset + (statement.numbers() * fitting.scale);
            read_block(draft, used, {scale * fitting.scale, offset}, depth + 1);
        } else if (verb == "bone") {
            read_bone(draft, statement);
        } else if (verb != "on" && verb != "redo" && !read_trait(draft, verb, statement)) {
            read_part(draft, verb, statement, fitting);
        }
        statement.finish();
    }
    draft.condition = outer;
}

// A name, "el" or six hex digits, and then any of + (lighter), - (darker) and ! (it glows).
Paint paint_from(const Draft& draft, std::string_view word, const Statement& statement) {
    Paint paint;
    for (int depth = 0; depth < deepest_use; ++depth) {
        for (; !word.empty() && std::string_view("+-!").contains(word.back()); word.remove_suffix(1)) {
            paint.glows = paint.glows || word.back() == '!';
            paint.shade += word.back() == '!' ? 0.0F : word.back() == '+' ? 0.28F : -0.28F;
        }
        const auto named = std::ranges::find(draft.colours, word, [](const auto& colour) { return colour.first; });
        if (named == draft.colours.end()) {
            break;
        }
        word = named->second;
    }
    std::uint32_t hex = 0;
    const char* end = std::to_address(word.end());
    if (word != "el" && (word.size() != 6 || std::from_chars(std::to_address(word.begin()), end, hex, 16).ptr != end)) {
        statement.fail("unknown colour " + std::string(word));
    }
    paint.colour = word == "el" ? 0 : rgb(hex);
    return paint;
}

void finish_model(Draft& draft) {
    Model& model = draft.model;
    const auto is_held = [&](const Part& part) {
        return draft.reading.bone_names[model.bones[part.bone].name] == "shield";
    };
    float largest = 0.0F;
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        Part& part = model.parts[index];
        part.paint = paint_from(draft, draft.paints[index].first, draft.paints[index].second);
        const float bulk = glm::determinant(glm::mat3(part.frame)) * (part.form <= Form::Dome ? 1.5F : 1.0F);
        if (is_held(part) || part.condition.wears) {
            const auto count_in = [&](std::span<const Part> parts) {
                return static_cast<float>(std::ranges::count_if(parts, [&](const Part& other) {
                    return other.condition == part.condition && is_held(other) == is_held(part);
                }));
            };
            // Its first half lasts until it breaks.
            const float place = count_in(std::span(model.parts).first(index)) / count_in(model.parts);
            part.falls_at = std::max(0.0F, (place * 1.8F) - 0.8F);
            model.holds_shield = model.holds_shield || is_held(part);
        } else if (bulk > largest && holds(part.condition, 0)) {
            largest = bulk;
            model.main_paint = part.paint;
        }
    }
    model.height = height_at_rest(draft.reading.library, model);
}

void read_model(Reading& reading, const Block& block) {
    reading.used_statements = 0;
    Draft draft{reading};
    draft.model.name = block.name;
    draft.model.title = block.title;
    for (std::string_view left = block.sort == "kinds" ? block.name : ""; !left.empty();) {
        const std::string& word = draft.model.words.emplace_back(left.substr(0, left.find('|')));
        left.remove_prefix(std::min(left.size(), word.size() + 1));
    }
    if (const auto common = std::ranges::find(reading.blocks, "common", &Block::name); common != reading.blocks.end()) {
        read_block(draft, *common, {}, 0);
    }
    read_block(draft, block, {}, 0);
    finish_model(draft);
    reading.library.models.push_back(std::move(draft.model));
}

void read_element_words(Library& library, const Block& block) {
    for (Statement statement : block.statements) {
        const auto element = static_cast<Element>(statement.one_of(element_names));
        while (!statement.done()) {
            library.element_words.emplace_back(statement.word(), element);
        }
    }
}

}  // namespace

Result<Library> read_library(const std::string& text) {
    return guarded([&] {
        Reading reading{.blocks = blocks_of(text)};
        for (const Block& block : reading.blocks) {
            if (block.sort == "clips") {
                reading.used_statements = 0;
                read_clips(reading, block, reading.library.clip_sets.emplace_back(std::string(block.name)), 0);
            } else if (block.sort == "words") {
                read_element_words(reading.library, block);
            }
            if (&*std::ranges::find(reading.blocks, block.name, &Block::name) != &block) {
                Statement(block.name, block.sort).fail("another block has this name");
            }
        }
        const auto fallback = std::ranges::find(reading.blocks, "stranger", &Block::name);
        if (reading.library.clip_sets.empty() || fallback == reading.blocks.end()) {
            throw BadInput{failure("", "expected some clips, and a figure called stranger").error()};
        }
        read_model(reading, *fallback);
        for (const Block& block : reading.blocks) {
            if (&block != &*fallback && (block.sort == "body" || block.sort == "figure" || block.sort == "kinds")) {
                read_model(reading, block);
            }
        }
        return std::move(reading.library);
    });
}

}  // namespace campwatch::web::bodies
