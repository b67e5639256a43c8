"""Put all the checks together, for a whole story or for a sample of its games."""

from dataclasses import dataclass, field
from typing import Literal

from sleuth.proof import conduct, traps
from sleuth.proof.conduct import Interventions
from sleuth.proof.coverage import Coverage, coverage_of, unused
from sleuth.proof.estimates import Sample
from sleuth.proof.expectations import Verdict, verdicts
from sleuth.proof.fairness import FairPlay
from sleuth.proof.findings import Finding, Flaw
from sleuth.proof.inquiry import Inquiry
from sleuth.world.model import World


@dataclass(frozen=True)
class Report:
    """Errors come first among the `findings`. If the search was `stopped`, there may be others."""

    world: World
    states: int
    transitions: int
    stopped: str | None
    findings: list[Finding] = field(repr=False)
    expectations: list[Verdict] = field(repr=False)
    coverage: Coverage = field(repr=False)
    constraints: dict[str, Interventions]
    fair_play: FairPlay | None = None
    sample: Sample | None = None

    @property
    def errors(self) -> list[Finding]:
        return [each for each in self.findings if each.severity == "error"]

    @property
    def verdict(self) -> Literal["pass", "fail", "unknown"]:
        """A sample's pass proves nothing."""
        return "unknown" if self.stopped else "fail" if self.errors else "pass"


def verify(inquiry: Inquiry, fair_play: FairPlay | None = None) -> Report:
    graph, coverage, trapped = inquiry.graph, coverage_of(inquiry), traps.is_trapped(inquiry.graph)
    expectations, stopped = verdicts(inquiry, trapped), None if inquiry.is_sample else graph.stopped
    findings = [
        *traps.traps(inquiry, trapped),
        *traps.points_of_no_return(inquiry, trapped),
        *filter(None, (each.finding for each in expectations)),
        *conduct.misdirections(inquiry),
        *conduct.habits(inquiry),
        *([] if stopped else unused(inquiry, coverage)),
        *(fair_play.findings if fair_play else []),
    ]
    return Report(
        world=inquiry.world,
        states=graph.states,
        transitions=len(graph.transitions.target),
        stopped=stopped or (fair_play.stopped if fair_play else None),
        findings=sorted(findings, key=lambda each: list(Flaw).index(each.kind)),
        expectations=expectations,
        coverage=coverage,
        constraints=conduct.interventions(inquiry),
        fair_play=fair_play,
    )
