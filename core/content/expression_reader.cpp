#include <algorithm>

#include "core/content/definition_reader.hpp"
#include "core/content/party_file.hpp"
#include "core/model/names.hpp"
#include "core/model/utf8.hpp"

// Compiles the text of an expression.
namespace campwatch {
namespace {

struct Word {
    std::string_view text;
    Term term;
};

constexpr Term fact_term(Fact fact, std::size_t index = 0) {
    return {.op = Op::Fact, .fact = fact, .index = static_cast<std::uint32_t>(index)};
}

// These and the stats may follow "active.", "actor." or "member.".
constexpr auto actor_words = std::to_array<Word>({
    {"level", fact_term(Fact::Level)},
    {"ascension", fact_term(Fact::Ascension)},
    {"constellation", fact_term(Fact::Constellation)},
    {"c1", fact_term(Fact::Constellation, 1)},
    {"c2", fact_term(Fact::Constellation, 2)},
    {"c4", fact_term(Fact::Constellation, 4)},
    {"c6", fact_term(Fact::Constellation, 6)},
    {"on_field", fact_term(Fact::OnField)},
    {"is_self", fact_term(Fact::IsOwner)},
    {"hp_share", fact_term(Fact::HpShare)},
    {"health", fact_term(Fact::Health)},
    {"energy", fact_term(Fact::Energy)},
    {"burst_cost", fact_term(Fact::BurstCost)},
    {"skill_cooldown", fact_term(Fact::SkillCooldown)},
    {"burst_cooldown", fact_term(Fact::BurstCooldown)},
    {"hexerei", fact_term(Fact::Hexerei)},
});

constexpr auto general_words = std::to_array<Word>({
    {"random", {Op::Random}},
    {"gauss", {Op::Gauss}},
    {"round", {Op::Round}},
    {"now", {Op::Now}},
    {"on_enemy", {Op::OnEnemy}},
    {"crit", {Op::Crit}},
    {"killed", {Op::Killed}},
    {"damage", {Op::Damage}},
    {"amount", {Op::Amount}},
    {"excess", {Op::Excess}},
    {"weak_point", {Op::WeakPoint}},
    {"active_hp_share", {.op = Op::Fact, .fact = Fact::HpShare, .whose = Whose::Active}},
    {"same_element", fact_term(Fact::SameElement)},
    {"other_element", fact_term(Fact::OtherElement)},
    {"stamina", fact_term(Fact::Stamina)},
    {"shielded", fact_term(Fact::Shielded)},
    {"moving", fact_term(Fact::Moving)},
    {"combo", fact_term(Fact::Combo)},
    {"frame", fact_term(Fact::Frame)},
    {"lead", fact_term(Fact::Lead)},
    {"second_lead", fact_term(Fact::SecondLead)},
    {"step", fact_term(Fact::Step)},
    {"hold", fact_term(Fact::Hold)},
    {"manual", fact_term(Fact::Manual)},
    {"ends_string", fact_term(Fact::EndsString)},
    {"distance", fact_term(Fact::Distance)},
    {"absorbed", fact_term(Fact::Absorbed)},
    {"present", fact_term(Fact::Present)},
    {"selected", fact_term(Fact::Selected)},
});

// A definition may take one of these for a name of its own, since stored kits are older than they are.
constexpr auto yielding_words = std::to_array<Word>({
    {"bond", fact_term(Fact::Bond)},
    {"slot", fact_term(Fact::Slot)},
    {"own_element", fact_term(Fact::OwnElement)},
    {"infusion", fact_term(Fact::Infusion)},
    {"skill_charges", fact_term(Fact::SkillCharges)},
    {"airborne", fact_term(Fact::Airborne)},
    {"constructs", fact_term(Fact::Constructs)},
    {"crystal_shield", fact_term(Fact::ShieldHp)},
    {"element_number", {Op::ElementNumber}},
    {"cleared", {Op::Cleared}},
    {"hit_age", {Op::HitAge}},
    {"hit_gauge", {Op::HitGauge}},
    {"hit_stat", {Op::HitStat}},
});

// A prefix whose names are those of an enumeration.
struct Listing {
    std::string_view prefix;
    std::string_view what;
    std::span<const std::string_view> names;
    Term term;
};

constexpr auto listings = std::to_array<Listing>({
    {"plain", "stat", stat_names, fact_term(Fact::PlainStat)},
    {"is", "element", element_names, fact_term(Fact::HasElement)},
    {"from", "homeland", homeland_names, fact_term(Fact::HailsFrom)},
    {"aura", "aura", aura_names, fact_term(Fact::Affected)},
    {"wields", "weapon type", weapon_type_names, fact_term(Fact::Wields)},
    {"team", "element", element_names, fact_term(Fact::TeamElement)},
    {"during", "action", action_names, fact_term(Fact::During)},
    {"after", "action", action_names, fact_term(Fact::After)},
    {"element", "element", element_names, {Op::IsElement}},
    {"type", "hit type", hit_type_names, {Op::IsHitType}},
    {"reaction", "reaction", reaction_names, {Op::IsReaction}},
    {"involves", "element", element_names, {Op::Involves}},
    {"hit_has", "term", hit_term_names, {Op::HitOffence}},
    {"has", "trait", trait_names, fact_term(Fact::HasTrait)},
    {"body", "body type", body_type_names, fact_term(Fact::HasBody)},
    {"applied", "aura", aura_names, fact_term(Fact::AppliedGauge)},
});

// The rest. The first three follow `Whose`.
enum class Prefix : std::uint8_t {
    Active,
    Actor,
    Member,
    Status,
    Left,
    Shield,
    Enemies,
    Target,
    Summon,
    Hit,
    Param,
    Inside,
    Tag,
    Near
};
constexpr auto prefix_names =
    std::to_array<std::string_view>({"active", "actor", "member", "status", "left", "shield", "enemies", "target",
                                     "summon", "hit", "param", "inside", "tag", "near"});

// Every name without a dot. A definition's own come first.
std::vector<Word> bare_words(const Definition& definition, StatReading reading) {
    std::vector<Word> words;
    for (std::uint32_t slot = 0; slot < definition.locals.size(); ++slot) {
        words.push_back({definition.locals[slot], {.op = Op::Local, .index = slot}});
    }
    for (std::size_t index = 0; index < definition.variables.size(); ++index) {
        words.push_back({definition.variables[index].key, fact_term(Fact::Variable, index)});
    }
    for (std::size_t index = 0; index < definition.talents.size(); ++index) {
        words.push_back({definition.talents[index].key, fact_term(Fact::Talent, index)});
    }
    for (std::size_t stat = 0; stat < stat_names.size(); ++stat) {
        words.push_back(
            {stat_names[stat], fact_term(reading == StatReading::Plain ? Fact::PlainStat : Fact::Stat, stat)});
    }
    words.insert(words.end(), actor_words.begin(), actor_words.end());
    words.insert(words.end(), general_words.begin(), general_words.end());
    return words;
}

bool is_about_an_actor(const Term& term) {
    return term.op == Op::Fact && term.fact >= Fact::Stat && term.fact <= Fact::TicksLeft;
}

class NameResolver {
public:
    NameResolver(Cursor json, const Definition& definition, StatReading reading)
        : json_(json), definition_(&definition), reading_(reading) {}

    [[nodiscard]] Term resolve(std::string_view name) const {
        // Each prefix is a call deeper.
        constexpr std::ptrdiff_t most_dots = 16;
        if (std::ranges::count(name, '.') > most_dots) {
            json_.fail("a name holds at most " + std::to_string(most_dots) + " dots");
        }
        if (const std::optional<Term> term = move_set_term(json_, name, *definition_)) {
            return *term;
        }
        const std::size_t dot = name.find('.');
        const Term term =
            dot == std::string_view::npos ? bare(name) : dotted(name.substr(0, dot), name.substr(dot + 1));
        return answerable_term(json_, name, term, *definition_);
    }

    [[nodiscard]] bool is_for_enemy() const { return definition_->is_move_set; }

private:
    [[nodiscard]] Term bare(std::string_view name) const {
        std::vector<Word> words = bare_words(*definition_, reading_);
        words.insert(words.end(), yielding_words.begin(), yielding_words.end());
        if (const auto exact = std::ranges::find(words, name, &Word::text); exact != words.end()) {
            return exact->term;
        }
        std::vector<std::string_view> names(words.size());
        std::ranges::transform(words, names.begin(), &Word::text);
        return words[json_.index_of(name, "name", names)].term;
    }

    [[nodiscard]] bool is_status(std::string_view key) const {
        return std::ranges::any_of(definition_->statuses,
                                   [key](const StatusRule& rule) { return same_name(rule.key, key); });
    }

    [[nodiscard]] StatusId status(std::string_view key) const {
        return definition_->statuses[row_of_key(json_, key, "status", definition_->statuses)].id;
    }

    [[nodiscard]] Term about(Whose whose, std::string_view name) const {
        Term term = is_status(name) ? fact_term(Fact::Stacks, status(name)) : resolve(name);
        if (term.op == Op::Fact && term.fact == Fact::Variable && definition_->variables[term.index].id != 0) {
            term = fact_term(Fact::SharedVariable, definition_->variables[term.index].id);
        }
        if (!is_about_an_actor(term)) {
            json_.fail("\"" + std::string(name) + "\" is not something that each member has");
        }
        term.whose = whose;
        return term;
    }

    [[nodiscard]] Term about_target(std::string_view name) const {
        if (constexpr std::string_view named = "named."; name.starts_with(named)) {
            return fact_term(Fact::TargetNamed, shared_status_id(fold_name(name.substr(named.size()))));
        }
        if (const std::optional<std::size_t> aura = find_name(aura_names, name)) {
            return fact_term(Fact::TargetAura, *aura);
        }
        constexpr auto words = std::to_array<Word>({{"hp_share", fact_term(Fact::TargetHpShare)},
                                                    {"radius", fact_term(Fact::TargetRadius)},
                                                    {"staggered", fact_term(Fact::TargetStaggered)},
                                                    {"primary", fact_term(Fact::TargetIsPrimary)}});
        if (const auto word = std::ranges::find(words, name, &Word::text); word != words.end() && !is_status(name)) {
            return word->term;
        }
        if (name.starts_with("left.") || name.starts_with("inside.")) {
            return fact_term(name.starts_with("left.") ? Fact::TargetTicksLeft : Fact::TargetInside,
                             resolve(name).index);
        }
        return fact_term(Fact::TargetStacks, status(name));
    }

    [[nodiscard]] Term dotted(std::string_view prefix, std::string_view name) const {
        if (prefix == "team" && name == "hexerei") {
            return fact_term(Fact::TeamHexerei);
        }
        if (const std::optional<std::size_t> trait = prefix == "team" ? find_name(trait_names, name) : std::nullopt) {
            return fact_term(Fact::TeamTrait, *trait);
        }
        std::vector<std::string_view> prefixes(prefix_names.begin(), prefix_names.end());
        std::ranges::transform(listings, std::back_inserter(prefixes), &Listing::prefix);
        const std::size_t index = json_.index_of(prefix, "prefix", prefixes);
        if (index < prefix_names.size()) {
            return of_definition(static_cast<Prefix>(index), name);
        }
        const Listing& listing = listings[index - prefix_names.size()];
        Term term = listing.term;
        term.index = static_cast<std::uint32_t>(json_.index_of(name, listing.what, listing.names));
        return term;
    }

    [[nodiscard]] Term of_definition(Prefix prefix, std::string_view name) const {
        switch (prefix) {
            case Prefix::Status:
                return fact_term(Fact::Stacks, status(name));
            case Prefix::Left:
                return fact_term(Fact::TicksLeft, id_of_key(json_, name, *definition_));
            case Prefix::Shield:
                return fact_term(Fact::ShieldHp, status(name));
            case Prefix::Enemies:
                return fact_term(Fact::MarkedEnemies, status(name));
            case Prefix::Target:
                return about_target(name);
            case Prefix::Summon:
                return fact_term(Fact::SummonCount,
                                 definition_->summons[row_of_key(json_, name, "summon", definition_->summons)].id);
            case Prefix::Hit:
                return {.op = Op::IsHit, .index = row_of_key(json_, name, "hit", definition_->hits)};
            case Prefix::Inside:
                return fact_term(Fact::Inside,
                                 definition_->summons[row_of_key(json_, name, "summon", definition_->summons)].id);
            case Prefix::Tag:
                return fact_term(Fact::HitTag, shared_status_id(name));
            case Prefix::Near: {
                const Json metres = parse_json(name).value_or(Json());
                if (metres.as<double>() == nullptr) {
                    json_.fail(R"("near." is followed by metres, as in near.8)");
                }
                return {.op = Op::Fact, .fact = Fact::EnemiesNear, .number = *metres.as<double>()};
            }
            case Prefix::Param:
                return bare("param." + std::string(name));
            default:
                return about(static_cast<Whose>(std::to_underlying(prefix) + 1), name);
        }
    }

    Cursor json_;
    const Definition* definition_;
    StatReading reading_;
};

struct Operator {
    std::string_view text;
    Op op;
    int precedence = 0;
};

// "not" binds between "and" and the comparisons. A sign comes before any that begins it.
constexpr int not_precedence = 3;
constexpr int sign_precedence = 7;
constexpr auto operators = std::to_array<Operator>({
    {"or", Op::Or, 1},
    {"and", Op::And, 2},
    {"<=", Op::AtMost, 4},
    {">=", Op::AtLeast, 4},
    {"==", Op::Equal, 4},
    {"!=", Op::Unequal, 4},
    {"<", Op::Less, 4},
    {">", Op::Greater, 4},
    {"+", Op::Add, 5},
    {"-", Op::Subtract, 5},
    {"*", Op::Multiply, 6},
    {"/", Op::Divide, 6},
});

struct Function {
    std::string_view text;
    Op op;
    int arguments = 0;
};

constexpr auto functions =
    std::to_array<Function>({{"min", Op::Min, 2}, {"max", Op::Max, 2}, {"floor", Op::Floor, 1}, {"if", Op::Choose, 3}});

// Like `yielding_words`, these are names only where a bracket follows.
constexpr auto yielding_functions = std::to_array<Function>(
    {{"ceil", Op::Ceiling, 1}, {"abs", Op::Absolute, 1}, {"sqrt", Op::SquareRoot, 1}, {"mod", Op::Modulo, 2}});

constexpr std::string_view number_letters = "0123456789.";
constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789.";

class ExpressionParser {
public:
    ExpressionParser(Cursor json, const NameResolver& names) : json_(json), names_(names), rest_(json.text()) {}

    Expression parse() {
        expression(0);
        if (const std::string_view token = peek(); !token.empty()) {
            // A sign's token may end inside a character.
            const std::string_view found = rest_.substr(0, skip_characters(rest_, token.size() - 1, 1));
            fail("expected an operator, but found \"" + std::string(found) + "\"");
        }
        return terms_;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        json_.fail(cause + (rest_.empty() ? " at the end of the formula"
                                          : " at character " + std::to_string(count_characters(json_.text()) -
                                                                              count_characters(rest_) + 1)));
    }

    // A word, a number or a sign.
    std::string_view peek() {
        constexpr std::string_view no_break_space = "\u00A0";
        while (!rest_.empty() &&
               (std::string_view(" \t\r\n").contains(rest_[0]) || rest_.starts_with(no_break_space))) {
            rest_.remove_prefix(skip_characters(rest_, 0, 1));
        }
        const std::size_t word = std::min(rest_.find_first_not_of(name_letters), rest_.size());
        const std::size_t sign = rest_.size() > 1 && rest_[1] == '=' ? 2 : 1;
        return rest_.substr(0, word > 0 ? word : sign);
    }

    bool take(std::string_view token) {
        const bool found = peek() == token;
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }

    void expect(std::string_view token) {
        if (!take(token)) {
            fail("expected \"" + std::string(token) + "\"");
        }
    }

    void add(Term term) {
        if (terms_.size() == most_expression_terms) {
            fail("a formula holds at most " + std::to_string(most_expression_terms) + " terms, and passes that");
        }
        terms_.push_back(term);
    }

    void expression(int least_precedence) {
        if (++depth_ > most_expression_terms) {
            fail("the formula is nested too deeply");
        }
        operand();
        for (auto found = next_operator(); found != operators.end() && found->precedence >= least_precedence;
             found = next_operator()) {
            take(found->text);
            expression(found->precedence + 1);
            add({.op = found->op});
        }
        --depth_;
    }

    decltype(operators)::const_iterator next_operator() {
        return std::ranges::find(operators, peek(), &Operator::text);
    }

    void operand() {
        const std::string_view token = peek();
        if (token.empty() || (!name_letters.contains(token[0]) && token != "(" && token != "-")) {
            fail("expected a number or a name");
        }
        take(token);
        if (token == "(") {
            expression(0);
            expect(")");
        } else if (token == "-" || token == "not") {
            expression(token == "-" ? sign_precedence : not_precedence);
            add({.op = token == "-" ? Op::Negate : Op::Not});
        } else if (const auto called = std::ranges::find(functions, token, &Function::text);
                   called != functions.end()) {
            call(*called);
        } else if (const auto later = std::ranges::find(yielding_functions, token, &Function::text);
                   later != yielding_functions.end() && peek() == "(") {
            call(*later);
        } else if (token == "nth" && take("(")) {
            nth();
        } else if (token == "team_sum" && take("(")) {
            team_sum();
        } else if (number_letters.contains(token[0])) {
            number(token);
        } else {
            add(names_.resolve(token));
        }
    }

    void call(const Function& function) {
        for (int argument = 0; argument < function.arguments; ++argument) {
            expect(argument == 0 ? "(" : ",");
            expression(0);
        }
        expect(")");
        add({.op = function.op});
    }

    // The formula is written out once for each place in the team, as if(that member's level, formula, 0).
    void team_sum() {
        if (names_.is_for_enemy()) {
            fail("an enemy has no team to sum over");
        }
        const auto start = static_cast<std::ptrdiff_t>(terms_.size());
        expression(0);
        expect(")");
        const Expression each(terms_.begin() + start, terms_.end());
        terms_.erase(terms_.begin() + start, terms_.end());
        add({});
        for (const Whose whose : {Whose::First, Whose::Second, Whose::Third, Whose::Fourth}) {
            add({.op = Op::Fact, .fact = Fact::Level, .whose = whose});
            for (Term term : each) {
                term.whose = term.whose == Whose::Member ? whose : term.whose;
                add(term);
            }
            add({});
            add({.op = Op::Choose});
            add({.op = Op::Add});
        }
    }

    // nth(i, a, b, c) is if(i < 1, a, if(i < 2, b, c)).
    void nth() {
        const auto start = static_cast<std::ptrdiff_t>(terms_.size());
        expression(0);
        const Expression place(terms_.begin() + start, terms_.end());
        terms_.erase(terms_.begin() + start, terms_.end());
        expect(",");
        int choices = 0;
        for (bool more = true; more;) {
            const auto first = static_cast<std::ptrdiff_t>(terms_.size());
            expression(0);
            more = take(",");
            if (more) {
                const auto end = static_cast<std::ptrdiff_t>(terms_.size());
                std::ranges::for_each(place, [this](const Term& term) { add(term); });
                add({.number = static_cast<double>(++choices)});
                add({.op = Op::Less});
                std::rotate(terms_.begin() + first, terms_.begin() + end, terms_.end());
            }
        }
        expect(")");
        while (choices-- > 0) {
            add({.op = Op::Choose});
        }
    }

    void number(std::string_view token) {
        const Json parsed = parse_json(token).value_or(Json());
        const double* value = parsed.as<double>();
        if (value == nullptr) {
            json_.fail("\"" + std::string(token) + "\" is not a number");
        }
        add({.number = take("%") ? *value / 100.0 : *value});
    }

    Cursor json_;
    NameResolver names_;
    std::string_view rest_;
    Expression terms_;
    std::size_t depth_ = 0;
};

}  // namespace

Expression expression_from(Cursor json, const Definition& definition, StatReading reading) {
    if (json.is_text()) {
        return ExpressionParser(json, NameResolver(json, definition, reading)).parse();
    }
    return {{.number = json.json().as<bool>() != nullptr ? static_cast<double>(json.flag()) : json.number()}};
}

Expression expression_of(Cursor json, std::string_view key, const Definition& definition, StatReading reading) {
    const auto member = json.find(key);
    return member ? expression_from(*member, definition, reading) : Expression{};
}

bool reads_stats(const Expression& expression) {
    return std::ranges::any_of(expression, [](const Term& term) {
        return term.op == Op::Fact && (term.fact == Fact::Stat || term.fact == Fact::PlainStat);
    });
}

std::vector<StatBonus> stat_bonuses_of(Cursor json, std::string_view key, const Definition& definition,
                                       StatReading reading) {
    std::vector<StatBonus> lines;
    for (const CursorEntry& entry : json.entries_of(key)) {
        StatBonus line{.by_element = entry.key == "element_bonus" || entry.key == "element_resistance",
                       .amount = expression_from(entry.value, definition, reading)};
        line.converted = reads_stats(line.amount);
        if (entry.key == "elemental_bonus") {
            for (std::size_t element = 1; element < element_names.size(); ++element) {
                line.stat = bonus_stat(static_cast<Element>(element));
                lines.push_back(line);
            }
            continue;
        }
        if (line.by_element) {
            line.stat = entry.key == "element_bonus" ? Stat::PhysicalBonus : Stat::PhysicalResistance;
        } else {
            line.stat = stat_of_key(entry);
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

void check_new_name(Cursor place, std::string_view name, const Definition& definition) {
    if (name.empty() || name != kit_key_of(name) || number_letters.contains(name[0]) ||
        name.find_first_not_of(name_letters) != std::string_view::npos) {
        place.fail(
            "a name is lower-case letters and digits, with single underscores between words, and starts with a letter");
    }
    if (std::ranges::contains(bare_words(definition, StatReading::Total), name, &Word::text) || name == "not" ||
        std::ranges::contains(operators, name, &Operator::text) ||
        std::ranges::contains(functions, name, &Function::text)) {
        place.fail("formulas already know the name \"" + std::string(name) + "\"; choose another");
    }
}

}  // namespace campwatch
