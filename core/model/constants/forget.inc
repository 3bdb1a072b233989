#undef CW_REAL
#undef CW_TICKS
#undef CW_COUNT
#undef CW_SWITCH
