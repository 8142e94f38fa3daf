"""Do the published results hold?"""

from fsel.ui import widgets
from fsel.ui.views import papers_aloft, papers_ensemble, papers_residual

widgets.tabs(
    "papers-tab",
    {
        "ALOFT (recorded)": papers_aloft.show,
        "Class-specific ensemble (recorded)": papers_ensemble.show,
        "A better selector (recorded)": papers_residual.show,
    },
)
