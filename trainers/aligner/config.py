"""The aligner's settings."""

from dataclasses import dataclass, field
from pathlib import Path

from tirgum.encoder.download import LABSE
from tirgum.exceptions import ConfigError
from tirgum.trainers.aligner.sets import SETS
from tirgum.trainers.config import TrainConfig


@dataclass(frozen=True, kw_only=True)
class AlignerConfig(TrainConfig):
    mixture: dict[str, float] = field(default_factory=dict)
    replay: dict[str, float] = field(default_factory=dict)
    data_dir: Path | None = None
    dataset: str | None = None
    dataset_config: str | None = None
    train_rows: int | None = None
    validation_rows: int | None = 2000
    start_from: str | None = None
    start_share: float = 0.0
    keep_blend: bool = False
    base_model: str = LABSE
    taps: tuple[int, ...] = (2, 6)
    width: int = 160
    depth: int = 3
    screen_width: int = 64
    screen_depth: int = 1
    dropout: float = 0.1
    lora_rank: int = 0
    lora_learning_rate: float = 3e-4
    batch_words: int = 2500
    learning_rate: float = 3e-3
    weight_decay: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_positive(
            "train_rows", "validation_rows", "width", "depth", "screen_width", "screen_depth",
            "lora_learning_rate", "batch_words",
        )  # fmt: skip
        if not self.mixture and not self.dataset:
            raise ConfigError("name a dataset, a mixture or both")
        if unknown := sorted((self.mixture | self.replay).keys() - SETS.keys()):
            raise ConfigError(f"there is no set {unknown[0]!r}; there are: {', '.join(SETS)}")
        if any(share <= 0 for share in self.mixture.values()):
            raise ConfigError("each set in mixture must be seen more than 0 times an epoch")
        if not all(0 < share <= 1 for share in self.replay.values()):
            raise ConfigError("each set in replay needs a share above 0 and up to 1")
        if not 0 <= self.start_share < 1:
            raise ConfigError("start_share is from 0 to under 1")
        if self.start_share and (self.lora_rank or not self.start_from):
            raise ConfigError("start_share needs start_from, and lora_rank 0")
        if not self.taps or list(self.taps) != sorted(set(self.taps)) or self.taps[0] < 1:
            raise ConfigError("taps must be rising layer numbers, from 1")
        if self.width % 8 or self.screen_width % 8:
            raise ConfigError("width and screen_width must be multiples of 8")
        if self.lora_rank < 0 or not 0 <= self.dropout < 1:
            raise ConfigError("lora_rank cannot be negative, and dropout is from 0 to under 1")
