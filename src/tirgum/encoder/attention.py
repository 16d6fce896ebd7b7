"""Self-attention within each of many sentences that are laid end to end."""

from collections.abc import Callable, Sequence
from itertools import groupby

import torch
from torch import Tensor
from torch.nn import functional

#: From rows of query, key and value side by side, and the number of heads, to attended rows.
type Attention = Callable[[Tensor, int], Tensor]


def attention(lengths: Sequence[int], rows: int, device: torch.device) -> Attention:
    """Return the faster way for the device. Rows past the last sentence are filler."""
    return by_length(lengths) if device.type == "cpu" else padded(lengths, rows, device)


def by_length(lengths: Sequence[int]) -> Attention:
    """One call for each run of equal lengths: no arithmetic is wasted."""
    runs = [(length, len(list(run))) for length, run in groupby(lengths)]
    sizes = [length * count for length, count in runs]

    # In bf16, a kernel would be compiled for each length.
    @torch.autocast("cpu", enabled=False)
    def attend(packed: Tensor, heads: int) -> Tensor:
        *pieces, filler = packed.float().split([*sizes, len(packed) - sum(sizes)])
        mixed = [
            _attended(piece.view(count, length, -1), heads)
            for (length, count), piece in zip(runs, pieces, strict=True)
        ]
        return torch.cat([*mixed, filler[:, : packed.shape[1] // 3]])

    return attend


def padded(lengths: Sequence[int], rows: int, device: torch.device) -> Attention:
    """One masked call: on a GPU, launching a kernel costs more than padding does."""
    sizes = torch.tensor(lengths)[:, None]
    places = torch.arange(max(lengths))
    real = places < sizes
    spread = ((sizes.cumsum(0) - sizes + places) % rows).flatten().to(device)
    back = functional.pad(real.flatten().nonzero()[:, 0], (0, rows - sum(lengths))).to(device)
    mask = real[:, None, None].to(device)

    def attend(packed: Tensor, heads: int) -> Tensor:
        sentences = packed.index_select(0, spread).unflatten(0, real.shape)
        return _attended(sentences, heads, mask).index_select(0, back)

    return attend


def _attended(sentences: Tensor, heads: int, mask: Tensor | None = None) -> Tensor:
    query, key, value = sentences.unflatten(2, (3, heads, -1)).permute(2, 0, 3, 1, 4)
    attended = functional.scaled_dot_product_attention(query, key, value, mask)
    return attended.transpose(1, 2).flatten(2).flatten(0, 1)
