"""Which next point, weapon, armor or shield would help one fighter most against this opposition."""

from bladework.analysis.improve.findings import Improvement, Improvements
from bladework.analysis.improve.run import BUDGET, improve

__all__ = ["BUDGET", "Improvement", "Improvements", "improve"]
