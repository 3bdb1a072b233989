#include <algorithm>
#include <array>
#include <utility>

#include "core/drivers/rotation_program.hpp"
#include "core/drivers/rotation_words.hpp"
#include "core/model/names.hpp"

namespace campwatch::rotation {
namespace {

constexpr std::size_t deepest_nesting = 64;
constexpr std::size_t most_names = 1000;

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

struct Builtin {
    std::string_view name;
    std::uint32_t parameters = 0;
    Code code = Code::Wait;
};
constexpr auto builtins = std::to_array<Builtin>({{"wait", 1, Code::Wait},
                                                  {"sleep", 1, Code::Wait},
                                                  {"delay", 1, Code::Delay},
                                                  {"f", 0, Code::Frame},
                                                  {"rand", 0, Code::Random},
                                                  {"randnorm", 0, Code::RandomNormal},
                                                  {"is_even", 1, Code::IsEven},
                                                  {"sin", 1, Code::Sine},
                                                  {"cos", 1, Code::Cosine},
                                                  {"asin", 1, Code::Arcsine},
                                                  {"acos", 1, Code::Arccosine},
                                                  {"is_target_dead", 1, Code::IsTargetDead},
                                                  {"set_default_target", 1, Code::SetTarget},
                                                  {"set_player_pos", 2, Code::SetPosition}});
constexpr auto unsupported_functions = std::to_array<std::string_view>(
    {"execute_action", "kill_target", "pick_up_crystallize", "set_on_tick", "set_particle_delay",
     "set_starting_verdant_dew", "set_swap_icd", "set_target_pos", "type"});
constexpr auto keywords =
    std::to_array<std::string_view>({"let", "if", "else", "while", "for", "switch", "case", "default", "fallthrough",
                                     "break", "continue", "fn", "return", "true", "false"});

struct Variable {
    std::string_view name;
    std::uint32_t slot = 0;
    bool global = true;
};

// A loop or a switch, with the jumps out of it that wait for their address.
struct Breakable {
    std::optional<std::uint32_t> continue_at;  // none for a switch
    std::vector<std::uint32_t> breaks;
};

// A function may be declared after its first use, so calls are checked at the end.
struct PendingCall {
    Token name;
    std::uint32_t function = 0;
    std::uint32_t arguments = 0;
};

// One pass of recursive descent that writes instructions as it reads.
class Compiler {
public:
    explicit Compiler(Source& source) : source_(source), tokens_(source.tokens) {}

    Program compile_all() {
        while (!tokens_.at_end()) {
            statement();
        }
        emit(Code::End);
        check_calls();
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
        const std::size_t known = variables_.size();
        nested(read);
        variables_.resize(known);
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

    Variable declare(std::string_view name) {
        std::uint32_t& count = function_ ? program_.functions[*function_].variables : program_.globals;
        return variables_.emplace_back(name, count++, !function_);
    }

    Variable variable_called(const Token& name) {
        const auto found = std::ranges::find(variables_.rbegin(), variables_.rend(), name.text, &Variable::name);
        if (found != variables_.rend()) {
            return *found;
        }
        if (std::ranges::contains(unsupported_functions, name.text)) {
            tokens_.fail(name, std::string(name.text) + " is not supported");
        }
        std::vector<std::string_view> known(variables_.size());
        std::ranges::transform(variables_, known.begin(), &Variable::name);
        tokens_.fail(name, unknown_name("variable", name.text, known));
        return {};
    }

    void load(const Variable& variable) { emit(variable.global ? Code::LoadGlobal : Code::LoadLocal, variable.slot); }
    void store(const Variable& variable) {
        emit(variable.global ? Code::StoreGlobal : Code::StoreLocal, variable.slot);
    }

    std::uint32_t function_called(std::string_view name) {
        const auto found = std::ranges::find(program_.functions, name, &Function::name);
        if (found != program_.functions.end()) {
            return static_cast<std::uint32_t>(found - program_.functions.begin());
        }
        return append(program_.functions, Function{.name = std::string(name)});
    }

    void check_argument_count(const Token& name, std::uint32_t given, std::uint32_t wanted) {
        if (given != wanted) {
            tokens_.fail(name, std::string(name.text) + " takes " + std::to_string(wanted) +
                                   (wanted == 1 ? " argument, not " : " arguments, not ") + std::to_string(given));
        }
    }

    void check_calls() {
        std::vector<std::string_view> known{"print"};
        std::ranges::transform(builtins, std::back_inserter(known), &Builtin::name);
        for (const Function& function : program_.functions) {
            if (function.entry) {
                known.push_back(function.name);
            }
        }
        for (const PendingCall& call : calls_) {
            const Function& function = program_.functions[call.function];
            if (!function.entry) {
                tokens_.fail(call.name, unknown_name("function", call.name.text, known));
                return;
            }
            check_argument_count(call.name, call.arguments, function.parameters);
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
        if (tokens_.accept("!") || tokens_.accept("-")) {
            nested([this] { operand(); });
            emit(token.text == "!" ? Code::Not : Code::Negate);
        } else if (tokens_.accept("(")) {
            expression();
            tokens_.expect(")");
        } else if (tokens_.accept("true") || tokens_.accept("false")) {
            push({.number = token.text == "true" ? 1.0 : 0.0});
        } else if (token.type == TokenType::Number) {
            push({.number = tokens_.take().number, .whole = !token.text.contains('.')});
        } else if (token.type == TokenType::Field) {
            emit(Code::Read, append(program_.fields, read_field(source_)));
        } else if (token.text == "fn") {
            tokens_.fail(token, "functions as values are not supported");
        } else if (token.text == "[") {
            tokens_.fail(token, "maps are not supported");
        } else if (token.type == TokenType::Name && tokens_.sees("(", 1)) {
            call();
        } else {
            load(variable_called(tokens_.expect(TokenType::Name, "a number, a variable or a field")));
        }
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

    void call() {
        const Token& name = tokens_.take();
        const auto builtin = std::ranges::find(builtins, name.text, &Builtin::name);
        const bool needs_training_targets =
            builtin != builtins.end() && builtin->code >= Code::IsTargetDead && builtin->code <= Code::SetPosition;
        const auto read_value = [this] { expression(); };
        if (name.text == "print") {
            print(name);
        } else if (std::ranges::contains(unsupported_functions, name.text)) {
            refuse_call(name, " is not supported");
        } else if (needs_training_targets && source_.adaptation != nullptr && source_.adaptation->against_camps) {
            refuse_call(name, " is about the config's own targets");
        } else if (builtin != builtins.end()) {
            check_argument_count(name, arguments(read_value), builtin->parameters);
            emit_at(name.place, builtin->code);
        } else {
            const std::uint32_t count = arguments(read_value);
            if (program_.functions.size() >= most_names) {
                tokens_.fail(name, "there are more functions than the limit of " + std::to_string(most_names));
            }
            emit_at(name.place, Code::Call, calls_.emplace_back(name, function_called(name.text), count).function);
        }
    }

    void refuse_call(const Token& name, std::string_view why) {
        for (int open = 0; !tokens_.at_end();) {
            const std::string_view text = tokens_.take().text;
            open += static_cast<int>(text == "(") - static_cast<int>(text == ")");
            if (open == 0) {
                break;
            }
        }
        const bool stands_alone = &name == statement_start_ && tokens_.sees(";");
        refuse(source_, name, std::string(name.text) + std::string(why), stands_alone ? "" : "0");
        if (stands_alone && source_.adaptation != nullptr) {
            source_.repairs.back().end = end_of(tokens_.peek());
        }
        push({});
    }

    void print(const Token& name) {
        PrintParts parts;
        arguments([&] {
            if (tokens_.peek().type == TokenType::Quoted) {
                parts.emplace_back(unquoted(tokens_.take()));
            } else {
                parts.emplace_back();
                expression();
            }
        });
        if (std::cmp_greater(std::ranges::count(parts, std::optional<std::string>()), most_printed_values)) {
            tokens_.fail(name, "print shows at most " + std::to_string(most_printed_values) + " numbers");
        }
        emit_at(name.place, Code::Print, append(program_.prints, std::move(parts)));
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
        } else if (tokens_.accept("fn")) {
            function(first);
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
        } else if (std::ranges::contains(keywords, first.text) || tokens_.sees("}")) {
            tokens_.fail(first, mention(first) + " does not belong here");
        } else if (is_bare_wait()) {
            const Code code = tokens_.take().text == "delay" ? Code::Delay : Code::Wait;
            expression();
            emit_at(first.place, code);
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
            const PlacedAction placed = read_action(source_, *actor);
            emit_at(placed.place, Code::Act, append(program_.actions, placed.action));
        }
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
        const Token& name = new_name("a variable's name", declares ? variables_.size() : 0);
        tokens_.accept("number");
        tokens_.expect("=");
        expression();
        store(declares ? declare(name.text) : variable_called(name));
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
            store(*subject);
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

    void function(const Token& keyword) {
        const Token& name = new_name("a function's name", program_.functions.size());
        const std::uint32_t index = function_called(name.text);
        if (function_) {
            tokens_.fail(keyword, "a function inside a function is not supported");
        } else if (std::ranges::contains(builtins, name.text, &Builtin::name) || name.text == "print" ||
                   std::ranges::contains(unsupported_functions, name.text)) {
            tokens_.fail(name, "replacing the built-in function " + std::string(name.text) + " is not supported");
        } else if (program_.functions[index].entry) {
            tokens_.fail(name, "there is already a function " + mention(name));
        }
        const std::uint32_t skip = emit(Code::Jump);
        program_.functions[index].entry = here();
        std::vector<Breakable> outer = std::exchange(breakables_, {});
        function_ = index;
        scoped([&] {
            const std::uint32_t count = arguments([this] {
                declare(new_name("a parameter's name", variables_.size()).text);
                tokens_.accept("number");
            });
            program_.functions[index].parameters = count;
            tokens_.accept("number");
            block();
        });
        push({});
        emit(Code::Return);
        function_.reset();
        breakables_ = std::move(outer);
        land(skip);
    }

    void return_value(const Token& keyword) {
        if (!function_) {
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
    std::vector<Variable> variables_;  // in scope, innermost last
    std::vector<Breakable> breakables_;
    std::vector<PendingCall> calls_;
    std::optional<std::uint32_t> function_;  // being compiled
    const Token* statement_start_ = nullptr;
    std::size_t depth_ = 0;
};

}  // namespace

Result<Program> compile(const Catalog& catalog, std::string_view text) {
    Source source{.catalog = catalog, .tokens = TokenReader(text)};
    Program program = Compiler(source).compile_all();
    if (source.tokens.error()) {
        return std::unexpected(*source.tokens.error());
    }
    program.text = text;
    return program;
}

}  // namespace campwatch::rotation

namespace campwatch {

Result<void> check_rotation(const Catalog& catalog, std::string_view text) {
    return rotation::compile(catalog, text).transform([](const rotation::Program& /*unused*/) {});
}

Result<std::vector<Repair>> adapt_rotation(const Catalog& catalog, std::string_view text,
                                           const Adaptation& adaptation) {
    rotation::Source source{.catalog = catalog, .tokens = TokenReader(text), .adaptation = &adaptation};
    rotation::Compiler(source).compile_all();
    if (source.tokens.error()) {
        return std::unexpected(*source.tokens.error());
    }
    return std::move(source.repairs);
}

}  // namespace campwatch
