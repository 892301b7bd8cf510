#pragma once

#include "stdlib/formats/csv.hpp"
#include "stdlib/formats/records.hpp"

namespace appl::stdlib::data {

/// Fills the table's rows from records of one width, deciding which columns are numbers.
void convert_columns(Records records, const CsvOptions& options, Table& table);

}  // namespace appl::stdlib::data
