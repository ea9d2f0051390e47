"""The methods that race, and what each does on a tick of the race's clock."""

NAMES = {
    "Backtracking": "backtracking",
    "Forward checking": "forward-checking",
    "Fewest first": "fewest-first",
}


def ticks(trace, whole=False):
    """The queens after each placement, and the backtracks, up to the first solution."""
    boards, lifts = [()], 0
    for kind, row, col in trace:
        if kind == "solution" and not whole:
            break
        if kind == "place":
            boards.append((*boards[-1][: len(boards) - 1 - lifts], (row, col)))
        lifts += kind == "lift"
    return boards, lifts
