"""Other programs' formats: puzz.link, Penpa+, JSON, DIMACS and SMT-LIB."""
