"""Do the published results hold?"""

from fsel.ui import widgets
from fsel.ui.views import papers

widgets.tabs(
    "papers-tab",
    {
        "ALOFT (recorded)": papers.aloft,
        "Class-specific ensemble (recorded)": papers.class_specific,
        "A better selector (recorded)": papers.residual,
    },
)
