import os
import sys

# The tests, and the programs that they start, speak English on any machine.
os.environ["LANGUAGE"] = "en"

# The test workers keep the cores busy, and threads that wait for each other would only slow them.
# numpy reads these once, so they are set before anything imports it.
if "pytest" in sys.modules:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")
