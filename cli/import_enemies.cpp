#include "core/imports/import_enemies.hpp"

#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/input_options.hpp"

namespace campwatch::cli {
namespace {

int import_dump(const Arguments& arguments) {
    const auto out = arguments.text("--out");
    if (!out) {
        throw BadUsage{"import enemies needs --out FILE"};
    }
    DumpTables tables;
    for (std::size_t table = 0; table < tables.size(); ++table) {
        const std::string path = arguments.operands.front() + "/" + std::string(dump_table_files[table]);
        tables[table] = read_file(path);
    }
    const Shared<Edition> edition = edition_asked(arguments);
    const auto scenario =
        arguments.text("--scenario").transform([&](const auto& name) { return input_text(name, *edition).text; });
    refuse_to_overwrite(*out);
    const EnemyImport result = or_throw(import_enemies(tables, *edition->catalog, scenario));
    write_file(*out, result.catalog);
    print(result.report);
    return 0;
}

const Registration import_enemies_registration(
    {.name = "import enemies",
     .operands = "DIR",
     .summary = "Make a catalog of kinds from a dump of the game's tables.",
     .options = {{"--out", "FILE", "Write the catalog here. Required."},
                 {"--scenario", "INPUT", "Take only the kinds that this scenario places."},
                 edition_option},
     .details = "DIR is the dump's ExcelBinOutput folder. Use the catalog with --catalog, or open it in the page.",
     .run = import_dump});

}  // namespace
}  // namespace campwatch::cli
