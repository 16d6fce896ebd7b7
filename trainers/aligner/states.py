"""Where a training run gets its word states: from disk, or from an encoder that is learning too."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from itertools import pairwise

import torch
from torch import Tensor

from tirgum.aligner.model import Updates, load_encoder
from tirgum.aligner.pieces import Pieces, Window
from tirgum.aligner.state_cache import StateCache
from tirgum.aligner.words import Words, word_means
from tirgum.encoder.layer import PRODUCTS
from tirgum.storage import cache_dir


class FrozenStates:
    def __init__(
        self, base_model: str, taps: Sequence[int], updates: Updates, device: torch.device
    ) -> None:
        self.encoder = load_encoder(base_model, taps, device, updates=updates)
        self._updates = updates
        changes = sorted((name, pair[0].sum().item()) for name, pair in updates.items())
        key = hashlib.sha256(json.dumps([base_model, list(taps), changes]).encode()).hexdigest()
        self._cache = StateCache(cache_dir("states", "v1", key[:16]))

    def prepare(self, texts: Iterable[str]) -> dict[str, int]:
        """Return each text's length in words."""
        distinct = set(texts)
        self._cache.fill(distinct, self.encoder)
        return {text: self._cache.length(text) for text in distinct}

    def __call__(self, texts: Sequence[str]) -> list[Words]:
        return self._cache.words(texts)

    def stacked(self, texts: Sequence[str]) -> tuple[Sequence[Words], Tensor]:
        """Return the texts' layouts, and all their words' states one under the other."""
        sides = self(texts)
        return sides, torch.cat([side.states for side in sides]).to(self.encoder.bert.device)

    def updates(self) -> Updates:
        return self._updates


class LoraStates:
    def __init__(
        self,
        base_model: str,
        taps: Sequence[int],
        updates: Updates,
        rank: int,
        device: torch.device,
    ) -> None:
        from peft import LoraConfig, inject_adapter_in_model

        self.encoder = load_encoder(base_model, taps, device, exact=True, updates=updates)
        self._earlier = updates
        # With alpha equal to the rank, an update is the plain product of its two factors.
        lora = LoraConfig(r=rank, lora_alpha=rank, target_modules=list(PRODUCTS))
        inject_adapter_in_model(lora, self.encoder.bert)

    def prepare(self, texts: Iterable[str]) -> dict[str, int]:
        self._pieces = {pieces.text: pieces for pieces in self.encoder.split([*set(texts)])}
        return {text: len(pieces.layout) for text, pieces in self._pieces.items()}

    def __call__(self, texts: Sequence[str]) -> list[Words]:
        return self.encoder(texts)

    def stacked(self, texts: Sequence[str]) -> tuple[Sequence[Pieces], Tensor]:
        """Encode in one piece: a gradient through a tensor for each text would starve a GPU."""
        windows: list[Window] = []
        rows, first = {}, 0
        for text in sorted(dict.fromkeys(texts), key=len):
            kept: list[int] = []
            for number, window in enumerate(self._pieces[text].windows):
                kept += range(first + (number > 0), (first := first + len(window.sizes)) - 1)
                windows.append(window)
            rows[text] = kept
        bert, lengths = self.encoder.bert, [len(window.ids) for window in windows]
        states = bert.embed(torch.tensor([piece for w in windows for piece in w.ids]), lengths)
        taps = []
        for start, stop in pairwise([0, *self.encoder.taps]):
            states = bert.advance(states, lengths, start, stop)
            taps.append(word_means(states, windows))
        chosen = torch.tensor([row for text in texts for row in rows[text]], device=bert.device)
        return [self._pieces[text] for text in texts], torch.stack(taps, 1).index_select(0, chosen)

    def updates(self) -> Updates:
        """The sum of two products is the product of their factors side by side."""
        learnt = {
            name: (layer.lora_B["default"].weight.data, layer.lora_A["default"].weight.data)
            for name, layer in self.encoder.bert.named_modules()
            if name.rpartition(".")[2] in PRODUCTS
        }
        for name, (up, down) in self._earlier.items():
            new_up, new_down = (factor.cpu() for factor in learnt[name])
            learnt[name] = torch.cat([up, new_up], 1), torch.cat([down, new_down])
        return learnt
