# Where pzc is on this machine. Without this file, make looks for it on the PATH.
PZC ?= @PYTHON@ -P -m pzc
