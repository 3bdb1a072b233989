#include <algorithm>
#include <array>
#include <ranges>
#include <tuple>

#include "core/math/heap_sort.hpp"
#include "core/reports/describe.hpp"
#include "core/reports/words.hpp"
#include "core/world/queries.hpp"
#include "web/render/label_pen.hpp"

namespace campwatch::web {
namespace {

constexpr float floater_seconds = 1.1F;
// One source's hits on one target add up within each span of this length.
constexpr Tick tally_ticks = 90;
constexpr std::size_t most_tallies = 96;
constexpr int most_events_read = 1500;

// Centred, and readable on any ground.
void write_outlined(const LabelPen& pen, Font face, glm::vec2 centre, Colour colour, std::string_view text) {
    const ImVec2 size = size_of(face, text);
    const ImVec2 corner{std::round(centre.x - (size.x / 2)), std::round(centre.y - (size.y / 2))};
    const float opacity = static_cast<float>(colour >> 24U) / 255.0F;
    for (const ImVec2 offset : {ImVec2(-1, 0), ImVec2(1, 0), ImVec2(0, -1), ImVec2(0, 1), ImVec2(1, 1)}) {
        write_line(pen.list, face, corner + (offset * pen.px(1)), faded(palette::ink, 0.7F * opacity * opacity), text);
    }
    write_line(pen.list, face, corner, colour, text);
}

// What rises from an event. Its words are in `Labels::text`.
struct Floater {
    Vec2 position{0.0, 0.0};
    Colour colour = palette::text;
    Font face = Font::Strong;
    float lift = 0.0F;  // CSS pixels
};

bool involves_proto(const Scenario& scenario, const event::Damaged& hit) {
    return std::ranges::any_of(std::array{hit.target, hit.source.owner}, [&](EntityId id) {
        return id.type == EntityType::Enemy &&
               scenario.camps[spawn_of(scenario, id.index).camp].behaviour == Behaviour::Proto;
    });
}

std::optional<Floater> floater_of(const World& world, const event::Damaged& hit, std::string& text) {
    if (hit.application == Application::Missed || hit.application == Application::Immune ||
        hit.application == Application::Returning) {
        text = hit.application == Application::Missed ? "Miss" : "Immune";
        return Floater{hit.position, rgb(0xB8BCC2), Font::Title};
    }
    if (hit.sum.total < 0.05) {
        return std::nullopt;
    }
    const bool ours = hit.target.type != EntityType::Enemy;
    if (hit.amount <= 0.0 && (ours || hit.application == Application::WoreShield)) {
        text = "Absorbed";
        return Floater{hit.position, palette::text, Font::Small};
    }
    text = ours ? "−" : "";
    append_words(text, Padded{hit.sum.total, hit.sum.total < 1.0 ? 1 : 0});
    if (hit.crit) {
        text += '!';
        return Floater{hit.position, involves_proto(*world.scenario, hit) ? rgb(0xFF3B30) : colour_of(hit.element),
                       Font::Display};
    }
    return Floater{hit.position, ours ? palette::bad : colour_of(hit.element), ours ? Font::Strong : Font::Title};
}

std::optional<Floater> floater_of(const World& world, const PartyEvent& event, std::string& text) {
    if (const auto* healed = std::get_if<event::Healed>(&event); healed && healed->amount >= 1.0) {
        append_words(text, "+", Rounded{healed->amount});
        return Floater{healed->position, palette::party_health};
    }
    if (const auto* evaded = std::get_if<event::Evaded>(&event)) {
        text = "Evaded";
        return Floater{evaded->position, palette::white};
    }
    if (const auto* held = std::get_if<event::Interrupted>(&event); held && world.party) {
        text = held->stagger == Stagger::Caged ? "Caged" : held->lost != ActionType::Walk ? "Interrupted" : "";
        return text.empty() ? std::nullopt
                            : std::optional(Floater{world.party->position, palette::warning, Font::Small, 18.0F});
    }
    if (const auto* grown = std::get_if<event::LevelledUp>(&event); grown && world.party) {
        describe_key(text, world, grown->member);
        append_words(text, " reaches level ", Rounded{static_cast<double>(grown->level)});
        return Floater{world.party->position, palette::accent, Font::Strong, 30.0F};
    }
    return std::nullopt;
}

std::optional<Floater> floater_of(const World& /*world*/, const event::Reacted& reacted, std::string& text) {
    text = title_of(reacted.reaction);
    return Floater{reacted.position, colour_of(reacted.reaction), Font::Strong, 22.0F};
}

std::optional<Floater> floater_of(const World& world, const event::PickedUp& picked, std::string& text) {
    append_words(text, "+", Rounded{static_cast<double>(picked.count)}, " ");
    const auto& items = world.scenario->catalog->items;
    const auto item = std::ranges::find(items, picked.item, &Item::id);
    text += item == items.end() ? "items" : std::string_view(item->name);
    return Floater{picked.position, palette::accent, Font::Small};
}

std::optional<Floater> floater_of(const World& world, const event::ShieldBroken& broken, std::string& text) {
    text = "Shield broken";
    return position_of(world, broken.enemy).transform([&](Vec2 at) { return Floater{at, colour_of(broken.element)}; });
}

std::optional<Floater> floater_of(const World& /*world*/, const auto& /*event*/, std::string& /*text*/) { return {}; }

bool is_same_source(const Event& a, const Event& b) {
    if (a.tick / tally_ticks != b.tick / tally_ticks || a.body.index() != b.body.index()) {
        return false;
    }
    if (const auto* hit = std::get_if<event::Damaged>(&a.body)) {
        const auto& other = std::get<event::Damaged>(b.body);
        return hit->target == other.target && hit->source.owner == other.source.owner &&
               hit->source.type == other.source.type && hit->source.reaction == other.source.reaction &&
               hit->element == other.element && (hit->amount > 0.0) == (other.amount > 0.0);
    }
    if (const auto* own = std::get_if<PartyEvent>(&a.body)) {
        return std::holds_alternative<event::Evaded>(*own) &&
               std::holds_alternative<event::Evaded>(std::get<PartyEvent>(b.body));
    }
    const auto* reacted = std::get_if<event::Reacted>(&a.body);
    return reacted != nullptr && reacted->reaction == std::get<event::Reacted>(b.body).reaction &&
           distance(reacted->position, std::get<event::Reacted>(b.body).position) < 3.0;
}

std::optional<Floater> floater_for(const LabelPen& pen, const Event& event) {
    pen.labels.text.clear();
    return std::visit([&](const auto& body) { return floater_of(pen.builder.world, body, pen.labels.text); },
                      event.body);
}

// The newest first.
void tally_events(const LabelPen& pen) {
    std::vector<Labels::Tally>& tallies = pen.labels.tallies;
    tallies.clear();
    tallies.reserve(most_tallies);
    for (const Event& event : std::views::reverse(pen.builder.fight.recent) | std::views::take(most_events_read)) {
        const float age = seconds_since(pen.builder, event.tick);
        if (age > floater_seconds + to_seconds(tally_ticks)) {
            break;
        }
        const auto* hit = std::get_if<event::Damaged>(&event.body);
        const auto same =
            std::ranges::find_if(tallies, [&](const auto& each) { return is_same_source(*each.latest, event); });
        if (same != tallies.end()) {
            same->total += hit == nullptr ? 0.0 : hit->sum.total;
            same->first_tick = event.tick;
            ++same->count;
        } else if (age < floater_seconds && tallies.size() < most_tallies && floater_for(pen, event)) {
            tallies.push_back({&event, hit == nullptr ? 0.0 : hit->sum.total, event.tick});
        }
    }
}

void draw_tally(const LabelPen& pen, const Labels::Tally& tally) {
    const SceneBuilder& builder = pen.builder;
    Event summed = *tally.latest;
    auto* hit = std::get_if<event::Damaged>(&summed.body);
    if (hit != nullptr) {
        hit->sum.total = tally.total;
    }
    const std::optional<Floater> floater = floater_for(pen, summed);
    const auto pixel = floater ? project(builder.lens, floater->position, 1.9F) : std::nullopt;
    if (!pixel) {
        return;
    }
    if (hit != nullptr && tally.count > 1) {
        append_words(pen.labels.text, " (", Rounded{static_cast<double>(tally.count)}, ")");
    }
    const float share = seconds_since(builder, summed.tick) / floater_seconds;
    const float risen = builder.view.reduced_motion ? 0.5F : std::min(1.0F, seconds_since(builder, tally.first_tick));
    const float lane =
        chance(static_cast<std::uint32_t>(tally.first_tick), static_cast<std::uint32_t>(floater->colour));
    const glm::vec2 offset{(lane - 0.5F) * 90.0F, -(26.0F + floater->lift + (26.0F * std::sqrt(risen)))};
    const glm::vec2 centre = glm::vec2(*pixel) + (offset * pen.scale);
    const ImVec2 size = size_of(floater->face, pen.labels.text) + ImVec2(pen.px(6), 0.0F);
    if (const auto rect = claim(pen, {centre.x - (size.x / 2), centre.y - (size.y / 2), size.x, size.y}, pen.px(56))) {
        write_outlined(pen, floater->face, {rect->x + (size.x / 2), rect->y + (size.y / 2)},
                       faded(floater->colour, (1.0F - share) * 4.0F), pen.labels.text);
        if (hit != nullptr) {
            pen.labels.numbers.push_back({*rect, *tally.latest});
        }
    }
}

}  // namespace

void draw_floaters(const LabelPen& pen) {
    tally_events(pen);
    pen.labels.numbers.reserve(pen.most_of_a_sort());
    // What befalls the party comes first, then the selected enemy's numbers, then words, then the largest numbers.
    const auto rank = [&](const Labels::Tally& tally) {
        const auto* hit = std::get_if<event::Damaged>(&tally.latest->body);
        const bool ours = hit == nullptr ? std::holds_alternative<PartyEvent>(tally.latest->body)
                                         : hit->target.type != EntityType::Enemy;
        const int order = ours ? 0 : hit == nullptr ? 2 : hit->target == pen.builder.view.selected ? 1 : 3;
        return std::tuple(order, -tally.total, tally.latest);
    };
    heap_sort(pen.labels.tallies, rank);
    const std::size_t last = pen.labels.taken.size() + pen.most_of_a_sort();
    for (const Labels::Tally& tally : pen.labels.tallies) {
        if (pen.labels.taken.size() < last) {
            draw_tally(pen, tally);
        }
    }
}

}  // namespace campwatch::web
