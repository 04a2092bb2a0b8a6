"""Seeded random StableHLO programs, each with the exact results that NumPy gives.

In test/python, with frit on the path, this checks 20,000 seeds from 0, and prints each program that
fails, shrunk. FRIT_TIER, FRIT_CPU and FRIT_NUM_THREADS choose what is tested.

    python -m random_programs 0 20000

With --idioms, the programs favour the forms that JAX writes.
"""

from . import rare_steps  # noqa: F401  (its steps register themselves)
