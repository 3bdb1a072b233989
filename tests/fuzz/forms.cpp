#include "core/content/scenario_file.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"
#include "web/downloads.hpp"
#include "web/panels/import/draft.hpp"
#include "web/panels/lab/plan.hpp"
#include "web/panels/report/choices.hpp"
#include "web/shell.hpp"

// What the page stores in its tab, given to each form's reader. What a form then stores must come back the same.
namespace campwatch::fuzz {
namespace {

std::string stored;

const Start& open_start() {
    static const Start start = start_of(must_read_back(read_scenario(R"({"driver": "pilot",
        "party": {"members": ["Kaeya", "Xiangling"]},
        "camps": [{"id": "fire", "members": [{"id": "a", "kind": "Hilichurl", "level": 20, "spawn": [0, 3]}]}]})")));
    return start;
}

void reload_lab() {
    static const web::panels::Plan usual = web::panels::usual_plan(open_start());
    web::panels::Plan plan = usual;
    restore_form(plan);
    keep_form(plan);
}

void reload_report() {
    web::panels::report::ReportPanel panel;
    must(recall_choices(panel).has_value(), "the report's choices failed, though no file is lacking");
    note_choices(panel);
}

void reload_import() {
    web::panels::ImportPanel panel;
    recall_import(panel);
    if (panel.draft) {
        keep_import(*panel.draft);
    }
}

}  // namespace
}  // namespace campwatch::fuzz

// In place of the browser. Nothing has to be downloaded.
namespace campwatch::web {

std::string shell::tab_text(std::string_view /*key*/) { return fuzz::stored; }
void shell::set_tab_text(std::string_view /*key*/, std::string_view text) { fuzz::stored = text; }
Result<void> without_misses(const std::function<void()>& work) { return Result<void>().transform(work); }
std::vector<Shared<Kit>> kits_read(const Catalog& /*catalog*/) { return {}; }

}  // namespace campwatch::web

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace campwatch::fuzz;
    stored = text_of(bytes, size);
    const auto reload = stored.contains("picks")    ? reload_import
                        : stored.contains("method") ? reload_lab
                                                    : reload_report;
    reload();
    const std::string kept = stored;
    reload();
    must(stored == kept, "a second reload changes\n" + kept + "\nto\n" + stored);
    return 0;
}
