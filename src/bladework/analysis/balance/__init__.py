"""The balance report: which maneuvers are traps, which dominate, and what a change of rule does."""

from bladework.analysis.balance.run import BUDGET, balance
from bladework.report.balance import Report, Verdict
from bladework.report.page import html
from bladework.report.spreadsheet import csv

__all__ = ["BUDGET", "Report", "Verdict", "balance", "csv", "html"]
