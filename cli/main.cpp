#include "cli/subcommand.hpp"

int main(int count, char** words) { return campwatch::cli::run_program({words + 1, words + count}); }
