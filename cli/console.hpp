#pragma once

#include <string>
#include <string_view>
#include <vector>

// Standard output and standard error. A failure to print throws `BadInput`.
namespace campwatch::cli {

// To standard output, made `printable`.
void print(std::string_view text);

// Throws unless all that was printed has been written.
void flush_output();

// A line for the person, on standard error, made `printable`.
void tell(std::string_view line);

// The same, after "campwatch: warning: ".
void warn(std::string_view warning);

// With the control characters that could steer a terminal escaped as JSON does, so that JSON keeps its meaning.
// Newlines stay.
std::string printable(std::string_view text);

using Table = std::vector<std::vector<std::string>>;  // rows of cells

// Left-aligned columns, two spaces apart.
std::string table_text(const Table& rows, std::string_view indent = "");

}  // namespace campwatch::cli
