"""Do the published results hold?"""

from fsel.ui import widgets
from fsel.ui.views.papers import aloft, class_specific, scoreboard, small_model

scoreboard.scoreboard()
widgets.tabs(
    "papers-tab",
    {
        "ALOFT (recorded)": aloft.show,
        "Class-specific ensemble (recorded)": class_specific.show,
        "Beyond the papers (recorded)": small_model.show,
    },
)
