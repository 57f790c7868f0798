"""Our models inside other libraries. Each module needs its library, which is an optional extra."""
