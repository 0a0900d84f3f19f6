"""The GM's flags."""

from bladework.engine import Circumstance

SURPRISE_INITIATIVE = -5
COVER_DEFENSE = 2

CIRCUMSTANCES = (
    Circumstance("mounted", "In the saddle: -1 to -4 on attacks, by the kind of weapon.", lasting=True),
    Circumstance("cover", f"Behind cover: {COVER_DEFENSE:+} Defense Rank.", on="target"),
    Circumstance(
        "surprised",
        f"For one round: {SURPRISE_INITIATIVE} initiative, and no check to avoid a net.",
        on="target",
    ),
    Circumstance(
        "ambushed", "Makes a Perception check as the next round opens, or is surprised.", on="target"
    ),
)
