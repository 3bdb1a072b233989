// Turns the rows of a `.def` file into the fields of a struct. A row is
//   CW_REAL(name, unit, default, least, most, source, applies, meaning)
//   CW_TICKS(name, default, least, most, source, applies, meaning)    seconds in the table, ticks in the struct
//   CW_COUNT(name, default, least, most, source, applies, meaning)
//   CW_SWITCH(name, default, source, applies, meaning)
// and its key is "<group>.<name>". `constant.hpp` lists the units, sources and moments.
#define CW_REAL(name, ...) double name = 0.0;
#define CW_TICKS(name, ...) Tick name = 0;
#define CW_COUNT(name, ...) std::int32_t name = 0;
#define CW_SWITCH(name, ...) bool name = false;
