#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/drivers/rotation_names.hpp"
#include "core/drivers/rotation_words.hpp"
#include "core/model/modules.hpp"

namespace campwatch::rotation {
namespace {

constexpr std::size_t deepest_nesting = 64;

struct Operator {
    std::string_view symbol;
    int binding = 0;
    Code code = Code::Add;
};
constexpr auto operators = std::to_array<Operator>({{"||", 1, Code::Or},
                                                    {"&&", 2, Code::And},
                                                    {"==", 3, Code::Equal},
                                                    {"!=", 3, Code::Unequal},
                                                    {"<>", 3, Code::Unequal},
                                                    {"<", 4, Code::Less},
                                                    {"<=", 4, Code::AtMost},
                                                    {">", 4, Code::Greater},
                                                    {">=", 4, Code::AtLeast},
                                                    {"+", 5, Code::Add},
                                                    {"-", 5, Code::Subtract},
                                                    {"*", 6, Code::Multiply},
                                                    {"/", 6, Code::Divide}});

constexpr auto keywords =
    std::to_array<std::string_view>({"let", "if", "else", "while", "for", "switch", "case", "default", "fallthrough",
                                     "break", "continue", "fn", "return", "true", "false"});

// A loop or a switch, with the jumps out of it that wait for their address.
struct Breakable {
    std::optional<std::uint32_t> continue_at;  // none for a switch
    std::vector<std::uint32_t> breaks;
};

// One pass of recursive descent that writes instructions as it reads.
class Compiler {
public:
    Compiler(Source& source, std::string_view text)
        : source_(source), tokens_(source.tokens), may_wrap_actions_(text.contains(system_functions[0].name)) {
        for (const std::string_view name : type_names) {
            intern(name);
        }
    }

    Program compile_all() {
        while (!tokens_.at_end()) {
            statement();
        }
        emit(Code::End);
        // After a mistake, a name may wait at an instruction that was taken back.
        if (!tokens_.error()) {
            names_.settle();
        }
        return std::move(program_);
    }

private:
    // Writing instructions

    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(program_.instructions.size()); }

    std::uint32_t emit_at(TextPlace place, Code code, std::uint32_t operand = 0) {
        program_.instructions.push_back({code, operand, place});
        return here() - 1;
    }
    std::uint32_t emit(Code code, std::uint32_t operand = 0) {
        return emit_at(tokens_.previous().place, code, operand);
    }

    template <class T>
    static std::uint32_t append(std::vector<T>& table, T item) {
        table.push_back(std::move(item));
        return static_cast<std::uint32_t>(table.size() - 1);
    }

    void push(Value value) { emit(Code::Push, append(program_.numbers, value)); }
    void push_number(std::uint32_t number) { push({.number = static_cast<double>(number)}); }

    std::uint32_t intern(std::string_view text) {
        const auto known = texts_.find(text);
        return known != texts_.end() ? known->second : texts_[text] = append(program_.texts, std::string(text));
    }

    std::uint32_t emit_call(TextPlace place, std::uint32_t arguments) {
        const std::uint32_t call = append(program_.calls, Call{.arguments = arguments});
        emit_at(place, Code::Call, call);
        return call;
    }

    void land(std::uint32_t jump) { program_.instructions[jump].operand = here(); }
    void land_all(const std::vector<std::uint32_t>& jumps) {
        for (const std::uint32_t jump : jumps) {
            land(jump);
        }
    }

    void nested(const auto& read) {
        if (++depth_ > deepest_nesting) {
            tokens_.fail(tokens_.peek(), "this is nested deeper than the limit of " + std::to_string(deepest_nesting));
        } else {
            read();
        }
        --depth_;
    }

    void scoped(const auto& read) {
        const std::size_t known = names_.in_scope();
        nested(read);
        names_.forget_after(known);
    }

    // Names

    const Token& new_name(std::string_view what, std::size_t names_so_far) {
        const Token& name = tokens_.expect(TokenType::Name, what);
        if (std::ranges::contains(keywords, name.text)) {
            tokens_.fail(name, mention(name) + " is a keyword, and cannot be " + std::string(what));
        } else if (names_so_far >= most_names) {
            tokens_.fail(name, "there are more names than the limit of " + std::to_string(most_names));
        }
        return name;
    }

    void load(const Variable& variable) { emit(variable.global ? Code::LoadGlobal : Code::LoadLocal, variable.slot); }
    void store(const Variable& variable) {
        emit(variable.global ? Code::StoreGlobal : Code::StoreLocal, variable.slot);
    }

    // It takes the value on top of the stack.
    Variable declare(std::string_view name) {
        const Variable variable = names_.declare(name, depth_ == 0);
        emit(variable.global ? Code::DeclareGlobal : Code::DeclareLocal, variable.slot);
        return variable;
    }

    // Says whether it is a variable in scope.
    bool load_name(const Token& name, bool is_called) {
        const std::optional<Variable> variable = names_.find(name.text);
        if (variable) {
            load(*variable);
        } else {
            names_.await(name, emit(Code::LoadGlobal), is_called);
        }
        return variable.has_value();
    }

    // Types are for the reader: "number", "string", "map" or "fn(number) number". Values carry their own.
    void skip_type() {
        if (tokens_.accept("fn")) {
            nested([this] {
                arguments([this] { skip_type(); });
                skip_type();
            });
        } else if (tokens_.sees("number") || tokens_.sees("string") || tokens_.sees("map")) {
            tokens_.take();
        }
    }

    // Expressions

    void expression(int least_binding = 1) {
        nested([this] { operand(); });
        for (;;) {
            const auto found = std::ranges::find(operators, tokens_.peek().text, &Operator::symbol);
            if (found == operators.end() || found->binding < least_binding) {
                return;
            }
            const TextPlace place = tokens_.take().place;
            expression(found->binding + 1);
            emit_at(place, found->code);
        }
    }

    void operand() {
        const Token& token = tokens_.peek();
        if (tokens_.accept("!") || tokens_.accept("-") || tokens_.accept("+")) {
            nested([this] { operand(); });
            if (token.text != "+") {
                emit(token.text == "!" ? Code::Not : Code::Negate);
            }
        } else if (tokens_.accept("true") || tokens_.accept("false")) {
            push(truth(token.text == "true"));
        } else if (token.type == TokenType::Number) {
            push({.number = tokens_.take().number, .whole = !token.text.contains('.')});
        } else if (token.type == TokenType::Quoted) {
            push(reference(Type::Text, intern(unquoted(tokens_.take()))));
        } else if (token.type == TokenType::Field) {
            emit(Code::Read, append(program_.fields, read_field(source_)));
        } else if (tokens_.sees("[")) {
            map_literal();
        } else {
            callable();
            while (tokens_.sees("(")) {
                emit_call(token.place, values());
            }
        }
    }

    void callable() {
        if (tokens_.accept("(")) {
            expression();
            tokens_.expect(")");
        } else if (tokens_.accept("fn")) {
            function_body(new_function("this function"), true);
        } else if (tokens_.peek().type == TokenType::Name && tokens_.sees("(", 1)) {
            call_by_name();
        } else {
            load_name(tokens_.expect(TokenType::Name, "a number, a variable or a field"), false);
        }
    }

    // The number that the instructions from `first` on give, if they are only that.
    [[nodiscard]] std::optional<double> constant_from(std::uint32_t first) const {
        const std::span code = std::span(program_.instructions).subspan(first);
        const bool negated = code.size() == 2 && code[1].code == Code::Negate;
        if ((code.size() != 1 && !negated) || code[0].code != Code::Push) {
            return std::nullopt;
        }
        const Value& value = program_.numbers[code[0].operand];
        return value.type == Type::Number ? std::optional(negated ? -value.number : value.number) : std::nullopt;
    }

    Parameters map_literal() {
        Parameters entries;
        std::vector<std::uint32_t> keys;
        tokens_.expect("[");
        while (tokens_.peek().type == TokenType::Name) {
            const Token& key = tokens_.take();
            const std::uint32_t first = here();
            tokens_.expect("=");
            expression();
            if (entries.full()) {
                tokens_.fail(key, "a map has at most " + std::to_string(most_map_entries) + " entries");
                break;
            }
            entries.push_back({key.text, constant_from(first)});
            keys.push_back(intern(key.text));
            tokens_.accept(",");
        }
        tokens_.expect("]");
        emit(Code::MakeMap, append(program_.map_keys, std::move(keys)));
        return entries;
    }

    // Calls `read_one` for each item of "(a, b)", and counts them.
    std::uint32_t arguments(const auto& read_one) {
        std::uint32_t count = 0;
        tokens_.expect("(");
        while (!tokens_.at_end() && !tokens_.sees(")") && (count == 0 || tokens_.accept(","))) {
            read_one();
            ++count;
        }
        tokens_.expect(")");
        return count;
    }

    std::uint32_t values() {
        return arguments([this] { expression(); });
    }

    void call_by_name() {
        const Token& name = tokens_.take();
        const auto* system = std::ranges::find(system_functions, name.text, &SystemFunction::name);
        if (source_.adaptation != nullptr && system != system_functions.end()) {
            if (system->about_targets && source_.adaptation->against_camps) {
                refuse_call(name);
                return;
            }
            if (system->code == Code::SetParticleFlight && tokens_.peek(1).type == TokenType::Quoted) {
                recast_quoted(source_, tokens_.peek(1));
            }
        }
        const bool is_variable = load_name(name, true);
        names_.note_call(name, emit_call(name.place, values()), is_variable);
    }

    void refuse_call(const Token& name) {
        for (int open = 0; !tokens_.at_end();) {
            const std::string_view text = tokens_.take().text;
            open += static_cast<int>(text == "(") - static_cast<int>(text == ")");
            if (open == 0) {
                break;
            }
        }
        const bool stands_alone = &name == statement_start_ && tokens_.sees(";");
        refuse(source_, name, std::string(name.text) + " is about the config's own targets", stands_alone ? "" : "0");
        if (stands_alone) {
            source_.repairs.back().end = end_of(tokens_.peek());
        }
        push({});
    }

    // Statements

    void statement() {
        const Token& first = tokens_.peek();
        if (tokens_.accept(";")) {
            return;
        }
        if (tokens_.sees("{")) {
            block();
        } else if (tokens_.accept("if")) {
            branches();
        } else if (tokens_.accept("while")) {
            while_loop(first);
        } else if (tokens_.accept("for")) {
            scoped([&] { for_loop(first); });
        } else if (tokens_.accept("switch")) {
            scoped([this] { cases(); });
        } else if (tokens_.sees("fn") && !tokens_.sees("(", 1)) {
            named_function();
        } else if ((tokens_.sees("energy") || tokens_.sees("hurt")) &&
                   (tokens_.sees("every", 1) || tokens_.sees("once", 1))) {
            supply();
        } else {
            simple_statement();
            tokens_.end_statement();
        }
    }

    void simple_statement() {
        const Token& first = tokens_.peek();
        const bool is_name = first.type == TokenType::Name;
        statement_start_ = &first;
        if (tokens_.sees("let") || (is_name && tokens_.sees("=", 1))) {
            assignment();
        } else if (tokens_.accept("break") || tokens_.accept("continue")) {
            leave(first);
        } else if (tokens_.accept("return")) {
            return_value(first);
        } else if (tokens_.sees("restart") && !tokens_.sees("(", 1)) {
            tokens_.fail(first, "restart is not supported; put the actions inside while 1 { … }");
        } else if ((std::ranges::contains(keywords, first.text) && first.text != "fn") || tokens_.sees("}")) {
            tokens_.fail(first, mention(first) + " does not belong here");
        } else if (is_bare_wait()) {
            names_.await(tokens_.take(), emit(Code::LoadGlobal), true);
            expression();
            emit_call(first.place, 1);
            emit(Code::Pop);
        } else if (is_setup()) {
            tokens_.fail(first, "this line sets up a team or its targets; import the whole text as a gcsim config");
        } else if (is_name && !tokens_.sees("(", 1)) {
            actions();
        } else {
            expression();
            emit(Code::Pop);
        }
    }

    void actions() {
        const std::optional<std::uint32_t> actor = read_actor(source_);
        for (bool more = actor.has_value(); more; more = tokens_.accept(",")) {
            action(*actor);
        }
    }

    // An action is a call of `execute_action`. Nearly always all is known already, and one instruction does instead.
    void action(std::uint32_t character) {
        const auto constants = static_cast<std::uint32_t>(program_.numbers.size());
        const std::uint32_t first = here();
        push({});  // the repeats
        emit(Code::LoadGlobal, 0);
        push_number(first_key(source_.catalog) + character);
        push({});  // the action
        std::optional<Parameters> parameters;
        const PlacedAction placed = read_action(source_, character, [&] { return *(parameters = map_literal()); });
        const std::uint32_t index = append(program_.actions, placed.action);
        const auto is_known = [](const Parameter& one) { return one.value.has_value(); };
        if (!may_wrap_actions_ && (!parameters || std::ranges::all_of(*parameters, is_known))) {
            program_.instructions.resize(first);
            program_.numbers.resize(constants);
            emit_at(placed.place, Code::Act, index);
            return;
        }
        program_.numbers[constants].number = placed.action.repeats;
        program_.numbers[constants + 2].number = key_of(source_.catalog, placed.action.type);
        if (!parameters) {
            push(reference(Type::Map, no_cell));
        }
        emit_call(placed.place, 3);
        emit(Code::Pop);
        emit_at(placed.place, Code::Repeat, first + 1);
    }

    [[nodiscard]] bool is_bare_wait() const {
        return (tokens_.sees("wait") || tokens_.sees("sleep") || tokens_.sees("delay")) && !tokens_.sees("(", 1);
    }

    [[nodiscard]] bool is_setup() const {
        return tokens_.sees("options") || tokens_.sees("target") || tokens_.sees("active") || tokens_.sees("char", 1) ||
               tokens_.sees("add", 1);
    }

    void block() {
        scoped([this] {
            tokens_.expect("{");
            while (!tokens_.at_end() && !tokens_.sees("}")) {
                statement();
            }
            tokens_.expect("}");
        });
    }

    void assignment() {
        const bool declares = tokens_.accept("let");
        const Token& name = new_name("a variable's name", declares ? names_.in_scope() : 0);
        skip_type();
        tokens_.expect("=");
        if (declares && tokens_.sees("fn")) {
            // Declared first, so that it can call itself.
            push({});
            declare(name.text);
        } else if (declares) {
            expression();
            declare(name.text);
            return;
        }
        expression();
        if (const std::optional<Variable> variable = names_.find(name.text)) {
            store(*variable);
        } else {
            names_.await(name, emit(Code::StoreGlobal), false);
        }
    }

    void branches() {
        std::vector<std::uint32_t> exits;
        for (;;) {
            expression();
            const std::uint32_t skip = emit(Code::JumpUnless);
            block();
            const bool goes_on = tokens_.accept("else");
            exits.push_back(emit(Code::Jump));
            land(skip);
            if (!goes_on) {
                break;
            }
            if (!tokens_.accept("if")) {
                block();
                break;
            }
        }
        land_all(exits);
    }

    void loop_body(const Token& keyword, std::uint32_t continue_at, std::uint32_t exit) {
        breakables_.push_back({.continue_at = continue_at, .breaks = {exit}});
        block();
        emit_at(keyword.place, Code::Jump, continue_at);
        land_all(breakables_.back().breaks);
        breakables_.pop_back();
    }

    void while_loop(const Token& keyword) {
        const std::uint32_t test = here();
        expression();
        loop_body(keyword, test, emit(Code::JumpUnless));
    }

    // Each of the three clauses may be left out. The last is written before the body, so the first round jumps over it.
    void for_loop(const Token& keyword) {
        if (tokens_.sees("let") || tokens_.sees("=", 1)) {
            assignment();
            tokens_.expect(";");
        }
        tokens_.accept(";");
        const std::uint32_t test = here();
        if (tokens_.sees("{") || tokens_.sees(";")) {
            push({.number = 1.0});
        } else {
            expression();
        }
        const std::uint32_t exit = emit(Code::JumpUnless);
        const std::uint32_t enter = emit(Code::Jump);
        const std::uint32_t advance = here();
        if (tokens_.accept(";") && !tokens_.sees("{")) {
            assignment();
        }
        emit_at(keyword.place, Code::Jump, test);
        land(enter);
        loop_body(keyword, advance, exit);
    }

    // Without a subject, the first case that is true runs.
    void cases() {
        std::optional<Variable> subject;
        if (!tokens_.sees("{")) {
            expression();
            subject = declare("");
        }
        tokens_.expect("{");
        breakables_.emplace_back();
        std::uint32_t to_next_test = emit(Code::Jump);
        std::optional<std::uint32_t> default_at;
        std::optional<std::uint32_t> falling;
        while (!tokens_.at_end() && !tokens_.sees("}")) {
            if (tokens_.accept("default")) {
                default_at = here();
            } else {
                land(to_next_test);
                to_next_test = case_test(subject);
            }
            tokens_.expect(":");
            if (falling) {
                land(*falling);
            }
            falling = case_body();
        }
        tokens_.expect("}");
        program_.instructions[to_next_test].operand = default_at.value_or(here());
        if (falling) {
            land(*falling);
        }
        land_all(breakables_.back().breaks);
        breakables_.pop_back();
    }

    std::uint32_t case_test(const std::optional<Variable>& subject) {
        tokens_.expect("case");
        expression();
        if (subject) {
            load(*subject);
            emit(Code::Equal);
        }
        return emit(Code::JumpUnless);
    }

    // Returns the jump of a closing `fallthrough`.
    std::optional<std::uint32_t> case_body() {
        scoped([this] {
            constexpr auto enders = std::to_array<std::string_view>({"case", "default", "fallthrough", "}", ""});
            while (!std::ranges::contains(enders, tokens_.peek().text)) {
                statement();
            }
        });
        if (tokens_.accept("fallthrough")) {
            tokens_.end_statement();
            return emit(Code::Jump);
        }
        breakables_.back().breaks.push_back(emit(Code::Jump));
        return std::nullopt;
    }

    void leave(const Token& keyword) {
        const bool breaks = keyword.text == "break";
        const auto target = std::find_if(breakables_.rbegin(), breakables_.rend(),
                                         [breaks](const Breakable& one) { return breaks || one.continue_at; });
        if (target == breakables_.rend()) {
            tokens_.fail(keyword, mention(keyword) + " is not inside a loop");
        } else if (breaks) {
            target->breaks.push_back(emit(Code::Jump));
        } else {
            emit(Code::Jump, *target->continue_at);
        }
    }

    std::uint32_t new_function(std::string_view name) {
        if (program_.functions.size() >= most_names) {
            tokens_.fail(tokens_.previous(),
                         "there are more functions than the limit of " + std::to_string(most_names));
        }
        return append(program_.functions, Function{.name = std::string(name)});
    }

    // Leaves the function as a value.
    void function_body(std::uint32_t index, bool is_closure) {
        const std::uint32_t skip = emit(Code::Jump);
        program_.functions[index].entry = here();
        std::vector<Breakable> outer = std::exchange(breakables_, {});
        names_.enter_function(index, is_closure);
        scoped([&] {
            const std::uint32_t count = arguments([this] {
                names_.declare(new_name("a parameter's name", names_.in_scope()).text, false);
                skip_type();
            });
            program_.functions[index].parameters = count;
            skip_type();
            block();
        });
        push({});
        emit(Code::Return);
        names_.leave_function();
        breakables_ = std::move(outer);
        land(skip);
        emit(Code::MakeClosure, index);
    }

    // Inside another function, it is a variable of that one's.
    void named_function() {
        tokens_.take();
        const Token& name = new_name("a function's name", 0);
        const std::uint32_t index = new_function(name.text);
        const bool is_inner = names_.in_function();
        if (is_inner) {
            push({});
        }
        const Variable variable = is_inner ? declare(name.text) : names_.declare_function(name, index, depth_ == 0);
        function_body(index, is_inner);
        store(variable);
    }

    void return_value(const Token& keyword) {
        if (!names_.in_function()) {
            tokens_.fail(keyword, "\"return\" is not inside a function");
        }
        if (tokens_.sees(";") || tokens_.sees("}")) {
            push({});
        } else {
            expression();
        }
        emit(Code::Return);
    }

    // Of several repeating lines of one sort, the last counts.
    void supply() {
        const Token& first = tokens_.peek();
        const Supply added = read_supply(source_);
        std::erase_if(program_.supplies,
                      [&](const Supply& old) { return added.repeats && old.repeats && old.hurts == added.hurts; });
        if (append(program_.supplies, added) >= most_names) {
            tokens_.fail(first, "there are more energy and hurt lines than the limit of " + std::to_string(most_names));
        }
    }

    Source& source_;
    TokenReader& tokens_;
    Program program_;
    Names names_{program_, tokens_};
    std::map<std::string_view, std::uint32_t> texts_;
    std::vector<Breakable> breakables_;
    bool may_wrap_actions_ = false;
    const Token* statement_start_ = nullptr;
    std::size_t depth_ = 0;
};

}  // namespace

Result<Program> compile(const Catalog& catalog, std::string_view text) {
    if (const Result<void> named = require_row_names(catalog); !named) {
        return std::unexpected(named.error());
    }
    Source source{.catalog = catalog, .tokens = TokenReader(text)};
    Program program = Compiler(source, text).compile_all();
    if (source.tokens.error()) {
        return std::unexpected(*source.tokens.error());
    }
    program.text = text;
    return program;
}

}  // namespace campwatch::rotation

namespace campwatch {

Result<void> check_rotation(const Catalog& catalog, std::string_view text) {
    return in_module<Module::Extras>(
        [&] { return rotation::compile(catalog, text).transform([](const rotation::Program& /*unused*/) {}); });
}

Result<std::vector<Repair>> adapt_rotation(const Catalog& catalog, std::string_view text,
                                           const Adaptation& adaptation) {
    if (const Result<void> named = require_row_names(catalog); !named) {
        return std::unexpected(named.error());
    }
    rotation::Source source{.catalog = catalog, .tokens = TokenReader(text), .adaptation = &adaptation};
    rotation::Compiler(source, text).compile_all();
    if (source.tokens.error()) {
        return std::unexpected(*source.tokens.error());
    }
    return std::move(source.repairs);
}

}  // namespace campwatch
