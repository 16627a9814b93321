# Options for every check. With --require-pins, each puzzle must hold its whole solution.
CHECK = --quiet

-include local.mk
PZC ?= pzc
CORPUS ?= .

.PHONY: check-unique check-staged pin

check-unique:
	$(PZC) check $(CHECK) $(ARGS) "$(CORPUS)"

# The pre-commit hook runs this.
check-staged:
	$(PZC) check --staged $(CHECK) $(ARGS) "$(CORPUS)"

pin:
	$(PZC) pin $(ARGS) "$(CORPUS)"
