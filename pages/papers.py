"""Do the published results hold?"""

from fsel.ui import widgets
from fsel.ui.views import papers, papers_aloft, papers_ensemble, papers_residual

papers.scoreboard()
widgets.tabs(
    "papers-tab",
    {
        "ALOFT (recorded)": papers_aloft.show,
        "Class-specific ensemble (recorded)": papers_ensemble.show,
        "Beyond the papers (recorded)": papers_residual.show,
    },
)
