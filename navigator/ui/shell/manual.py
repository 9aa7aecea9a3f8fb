"""The manual as the Help menu shows it: a list of its pages, beside the one that is open."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from navigator.bundled import bundled
from navigator.ui.widgets import row

_FIRST_PAGES = (
    "travelling",
    "routes",
    "fleets",
    "missions",
    "running-live",
    "live-link",
    "handing-out",
    "preparing",
    "importing",
    "notes",
    "own-rules",
    "rule-files",
)
_LARGEST_PICTURE = (720, 480)


class Manual(QWidget):
    def __init__(self) -> None:
        super().__init__()
        order = {name: index for index, name in enumerate(_FIRST_PAGES)}
        self._paths = sorted(
            bundled("docs").resolve().rglob("*.md"),
            key=lambda path: (order.get(path.stem, len(order)), -len(path.parts), path.stem),
        )
        self._page = _Page()
        self._page.anchorClicked.connect(self._follow)
        self._list = QListWidget()
        self._list.setAccessibleName("Pages")
        self._list.setFixedWidth(230)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.ensurePolished()  # Otherwise its rows are laid out without the theme's padding, and overlap.
        self._list.addItems([_title(path) for path in self._paths])
        self._list.currentRowChanged.connect(self._open)
        self._list.setCurrentRow(0)
        self.setLayout(row(self._list, self._page))

    def _open(self, index: int) -> None:
        if index >= 0:
            self._page.show_page(self._paths[index])

    def _follow(self, link: QUrl) -> None:
        if not link.isRelative():
            QDesktopServices.openUrl(link)
            return
        here = self._paths[self._list.currentRow()]
        target = (here.parent / link.path()).resolve() if link.path() else here
        if target in self._paths:
            self._list.setCurrentRow(self._paths.index(target))
            self._page.scroll_to(link.fragment())
        else:
            self._list.setCurrentRow(-1)
            self._page.show_file(target)


def _title(path: Path) -> str:
    return path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ").replace("`", "")


class _Page(QTextBrowser):
    """Markdown, with room in its tables and its pictures fitted to the page."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Manual")
        self.document().setDocumentMargin(16)

    def show_page(self, path: Path) -> None:
        self.setSearchPaths([str(path.parent)])
        self.setMarkdown(path.read_text(encoding="utf-8"))
        for table in (frame for frame in self.document().rootFrame().childFrames() if isinstance(frame, QTextTable)):
            style = table.format()
            style.setCellPadding(5)
            style.setBottomMargin(10)
            style.setBorderBrush(self.palette().button())
            table.setFormat(style)
        for block in self._blocks():
            if not (cursor := QTextCursor(block)).currentTable():
                cursor.setBlockFormat(_spaced(block))

    def show_file(self, path: Path) -> None:
        self.setMarkdown(f"```\n{path.read_text(encoding='utf-8')}\n```")

    def scroll_to(self, anchor: str) -> None:
        """Qt gives a Markdown heading no anchor, so this spells each one as GitHub does."""
        for heading in (block for block in self._blocks() if block.blockFormat().headingLevel()):
            if re.sub(r"[^\w -]", "", heading.text().lower()).replace(" ", "-") == anchor:
                layout = self.document().documentLayout()
                layout.documentSize()  # This finishes the layout, so that the scroll bar has its whole range.
                self.verticalScrollBar().setValue(round(layout.blockBoundingRect(heading).top()))

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return found
        ratio = self.devicePixelRatioF()
        width, height = (round(side * ratio) for side in _LARGEST_PICTURE)
        picture = QImage.fromData(found).scaled(
            width, height, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        return picture

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))


def _spaced(block: QTextBlock) -> QTextBlockFormat:
    """Qt leaves no room between paragraphs when a font's size is in pixels, and never wraps a line of code."""
    style = block.blockFormat()
    is_code = style.hasProperty(QTextFormat.Property.BlockCodeLanguage)
    style.setNonBreakableLines(False)
    style.setTopMargin(18 if style.headingLevel() else 3 if is_code or block.textList() else 9)
    style.setBottomMargin(0 if is_code or block.textList() else 9)
    return style
