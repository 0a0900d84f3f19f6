"""A block's open choices. Chance is folded away, so that iteration runs over the decisions alone."""

from itertools import count

import numpy as np
from scipy.sparse import csr_array

from bladework.analysis.budget import Work
from bladework.analysis.exact.block import Block, Floats, Indexes, leading_to
from bladework.analysis.exact.graph import UNEXPLORED, Graph

HASTE = 1 - 1e-11
"""Each choice costs this sliver of a win, so that putting off a sure win is never as good as taking it."""
LULL = 1e-13
"""A choice after which less than this share of the chance leaves the decisions has changed nothing."""
PASSES_PER_RETHINK = 4
MOST_RETHINKS = 100
"""Two fighters who each answer the other's answer might change their minds for ever."""
LONGEST_LULL = 200
"""After this many choices in a row with no chance of harm or an ending, the fight is a stalemate."""


class Decisions:
    """Arrays here have a row for each decision or for each option. A policy holds the rows of the options
    chosen, by decision and pair of health totals."""

    def __init__(self, block: Block, layers: list[int], settled: float, work: Work) -> None:
        """Iteration stops once chances move by less than `settled`. If one of the layers is the unexplored
        chance, a chooser counts it as a win, so that no better policy can hide there by more than that."""
        decisions, self._settled, self._work = block.decisions, settled, work
        self._hopeful = UNEXPLORED in layers
        self.nodes = np.fromiter(decisions, np.intp)
        self.rows = {node: row for row, node in enumerate(decisions)}
        counts = [len(each.options) for each in decisions.values()]
        self.starts = np.cumsum([0, *counts[:-1]], dtype=np.intp)
        self.options = np.array([node for each in decisions.values() for node in each.options], np.intp)
        self._owners = np.repeat(np.arange(len(counts)), counts)
        self._choosers = np.repeat([layers.index(each.choice.who) for each in decisions.values()], counts)
        self._looks_like = self._appearances(block)
        self._onward = self._next_decisions(block)
        self._back = self._onward.T.tocsr()

    def _appearances(self, block: Block) -> Indexes:
        """For each option, the one that the chooser believes it is taking."""
        rows = np.arange(len(self.options))
        for node, decision in block.decisions.items():
            if decision.believed == node:
                continue
            believed = block.decisions.get(decision.believed)
            keys = believed.choice.options if believed else ()
            start, seen = self.starts[self.rows[node]], self.starts[self.rows.get(decision.believed, 0)]
            for place, key in enumerate(decision.choice.options):
                rows[start + place] = seen + keys.index(key) if key in keys else -1
        return rows

    def _next_decisions(self, block: Block) -> csr_array:
        """The chance that each option leads harmlessly to each decision, with no other between."""
        useful = leading_to(set(block.decisions), block.edges)
        rows, columns, chances = (
            np.array([edge for edge in block.edges if edge[1] in useful]).reshape(-1, 3).T
        )
        step = csr_array((chances, (rows.astype(np.intp), columns.astype(np.intp))), shape=(block.size,) * 2)
        every = np.arange(len(self.options))
        front = csr_array((np.ones(len(every)), (every, self.options)), shape=(len(every), block.size))
        onward = front[:, self.nodes]
        while front.nnz:
            front = front @ step
            front.data[front.data < 1e-17] = 0
            front.eliminate_zeros()
            onward += front[:, self.nodes]
            self._work.crunch(40 * (front.nnz + onward.nnz), 15)
            Graph.make_room(8 * (front.nnz + onward.nnz))
        return onward

    def solve(self, sure: Floats) -> tuple[Floats, Indexes]:
        """What each decision is worth, and the policy, given each option's gain before the next decision.
        The first axis is the layer."""
        width = sure.shape[2]
        policy = self._pick(sure)
        worth = np.zeros((len(sure), len(self.nodes), width))
        for rethinks in count():
            taken = policy * width + np.arange(width)
            for _ in range(PASSES_PER_RETHINK - 1):
                worth = self._offers(sure, worth).reshape(len(sure), -1).take(taken, axis=1)
            offers = self._offers(sure, worth)
            if rethinks < MOST_RETHINKS:
                policy = self._pick(offers)
            before, worth = (
                worth,
                offers.reshape(len(sure), -1).take(policy * width + np.arange(width), axis=1),
            )
            if np.abs(worth - before).max() < self._settled:
                break
        return worth, policy

    def _offers(self, sure: Floats, worth: Floats) -> Floats:
        self._work.crunch((self._onward.nnz + 8 * len(self.options)) * len(sure) * sure.shape[2])
        offers = sure.copy()
        for layer, values in zip(offers, worth, strict=True):
            layer += self._onward @ values
        offers *= HASTE
        return offers

    def _pick(self, offers: Floats) -> Indexes:
        rows = np.arange(len(self.options))
        hopes = offers[self._choosers, self._looks_like]
        if self._hopeful:
            hopes += offers[-1, self._looks_like]
        hopes[self._looks_like < 0] = -1
        best = np.maximum.reduceat(hopes, self.starts)[self._owners]
        return np.minimum.reduceat(np.where(hopes == best, rows[:, None], len(rows)), self.starts)

    def follow(self, arrivals: Floats, policy: Indexes) -> tuple[Floats, float]:
        """How often each option is taken, given the chance of first coming to each decision; and the
        chance of going round them for ever."""
        width = arrivals.shape[1]
        places = policy * width + np.arange(width)
        taken = np.zeros((len(self.options), width))
        flow, in_lull, lull = np.zeros_like(taken), np.zeros_like(taken), 0
        left = float(arrivals.sum())
        while left > self._settled:
            self._work.crunch((self._back.nnz + 6 * len(self.options)) * width)
            flow.put(places, arrivals)
            in_lull += flow
            arrivals = self._back @ flow
            before, left = left, float(arrivals.sum())
            lull = lull + 1 if before - left < LULL * before else 0
            if not lull:
                taken += in_lull
                in_lull.fill(0)
            elif lull > min(len(self.nodes), LONGEST_LULL):
                return taken, left
        return taken, 0.0
