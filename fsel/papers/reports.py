"""Each study's report."""

from collections.abc import Callable

from fsel.papers.aloft_report import aloft_report
from fsel.papers.ensemble_report import ensemble_report, sweep_report
from fsel.papers.report import Report
from fsel.papers.residual_report import residual_report
from fsel.papers.studies import Record

REPORTS: dict[str, Callable[[dict[str, Record]], Report]] = {
    "aloft": aloft_report,
    "class-specific": ensemble_report,
    "terms-sweep": sweep_report,
    "residual": residual_report,
}
