"""Telling fills apart: by colour, and by the direction of their hatching."""

from dataclasses import dataclass, replace

import numpy as np

from figaudit.extraction.ink import Floats, Mask, Pixels

# Fills that differ by less than the first are one series'. A legend's key may differ from its bars by the second.
SAME_FILL, SAME_KEY = 16, 45


@dataclass(frozen=True, slots=True)
class Look:
    """A fill: its colour, its colour with the hatching mixed in, and how busy it is along four directions."""

    colour: Floats
    mixed: Floats
    texture: Floats

    @classmethod
    def of(cls, pixels: Pixels, lettered: Mask | None = None) -> "Look":
        rim = tuple(slice(min(side // 4, 3), side - min(side // 4, 3)) for side in pixels.shape[:2])
        inner = pixels[rim].astype(np.float32)
        clear = np.ones(inner.shape[:2], bool) if lettered is None or lettered[rim].mean() > 0.85 else ~lettered[rim]
        grey = np.where(clear, inner.mean(axis=2), np.nan)
        steps = (
            np.diff(grey, axis=0),
            np.diff(grey, axis=1),
            grey[1:, 1:] - grey[:-1, :-1],
            grey[1:, :-1] - grey[:-1, 1:],
        )
        texture = [np.abs(step[np.isfinite(step)]).sum() / max(1, np.isfinite(step).sum()) for step in steps]
        shades = inner[clear]
        return cls(np.median(shades[:: 1 + len(shades) // 3000], axis=0), shades.mean(axis=0), np.array(texture))

    def turned(self) -> "Look":
        return replace(self, texture=self.texture[[1, 0, 3, 2]])

    def unlike(self, other: "Look") -> float:
        """Roughly in levels of colour. Hatching moves the median of a small swatch, and an error bar the mean."""
        colour = min(np.abs(self.colour - other.colour).max(), np.abs(self.mixed - other.mixed).max())
        busiest = max(self.texture.max(), other.texture.max())
        return float(colour + 30 * np.abs(self.texture - other.texture).max() / (busiest + 15))
