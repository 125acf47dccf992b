"""The parts of the benchmark's tables."""

from runner import Cost


def say(line: str = "") -> None:
    print(line.rstrip(), flush=True)


def seconds(value: float) -> str:
    return f"{value:.4f}" if value < 0.1 else f"{value:.3f}" if value < 10 else f"{value:.1f}"


def mebibytes(cost: Cost) -> str:
    return f"{cost.peak / 2**20:.1f}"


def outcome(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def verdict(slow: float, fast: float, target: float | None) -> tuple[str, str, str]:
    """The cells of a ratio that should be at least TARGET."""
    ratio = slow / max(fast, 1e-6)
    shown = f"{ratio:.2f}x" if ratio < 10 else f"{ratio:.1f}x"
    if target is None:
        return shown, "", ""
    return shown, f"{target:g}x", outcome(ratio >= target)
