"""Several fights in a row, with the party carrying its state from each to the next."""

from bladework.analysis.evening.run import Evening, Leg, forecast_evening
from bladework.analysis.evening.stages import Begun

__all__ = ["Begun", "Evening", "Leg", "forecast_evening"]
