#include "ui/theme/style.h"

#include "ui/player/qt_types.h"

#include <QApplication>
#include <QRegularExpression>
#include <QStyle>
#include <QToolTip>

namespace impetus::ui {
namespace {

// A length written as 4u grows with the theme's scale.
constexpr auto styleTemplate = R"(
QToolTip { color: @text; background: @surface; border: 1px solid @border; padding: 4px; }
QMenuBar { background: @window; padding-left: 4px; }
QMenuBar::item { padding: 3px 8px; border-radius: 4px; }
QMenuBar::item:selected { background: @pressed; }
QPushButton, QToolButton { background: @surface; border: 1px solid @border; border-radius: 6u; padding: 4u 6u; }
QPushButton { padding: 5u 14u; }
QToolButton[role="flat"], QToolButton[autoRaise="true"] { background: transparent; border-color: transparent; padding: 3u; }
QToolButton[role="tool"], QToolButton[role="heading"] { background: transparent; border-color: transparent; padding: 0 2u; }
QToolButton[role="heading"] { font-weight: bold; }
QPushButton:hover, QToolButton:hover { background: @hover; }
QPushButton:pressed, QToolButton:pressed { background: @pressed; }
QPushButton:checked, QToolButton:checked { background: @pressed; border-color: @accent; }
QPushButton:default { border-color: @accent; }
QPushButton:focus, QToolButton:focus { background: @hover; border: 2px solid @accent; }
QToolButton[role="primary"] { background: @accent; color: @surface; border-color: @accent; }
QToolButton[role="primary"]:hover { background: @accentHover; }
QToolButton[role="primary"]:focus { border-color: @text; }
QLineEdit { background: @surface; border: 1px solid @border; border-radius: 5u; padding: 2u 3u; }
QLineEdit:focus { border-color: @accent; }
QLineEdit[refused="true"] { border-color: @warning; background: @warningTint; }
QAbstractSpinBox QLineEdit, QComboBox QLineEdit { border: none; padding: 0; }
QSplitter::handle { background: transparent; }
QProgressBar { background: @pressed; border: none; border-radius: 3px; text-align: center; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
QFrame[role="card"] { background: @surface; border: 1px solid @border; border-radius: 8px; }
QFrame[role="popup"] { background: @window; border: 1px solid @mutedText; }
QFrame[role="banner"] { background: @hover; border: 1px solid @accent; border-radius: 8px; }
QFrame[role="error"] { background: @warningTint; border: 1px solid @warning; border-radius: 8px; }
QFrame#floating { margin: 0 4u; }
QLabel[role="muted"] { color: @mutedText; }
QLabel[role="warning"] { color: @warning; }
QLabel[role="strong"] { font-weight: bold; }
QLabel[role="right"] { color: @accent; font-weight: bold; }
QLabel[role="question"] { font-size: 16u; font-weight: bold; }
QListView[role="flat"] { background: transparent; border: none; outline: none; }
QListView[role="flat"]::item { padding: 7px 8px; border: 1px solid transparent; border-radius: 6px; }
QListView[role="flat"]::item:selected { background: @pressed; color: @text; }
QListView[role="flat"]::item:focus { border-color: @accent; }
QListView[role="columns"] { background: transparent; border: none; outline: none; }
QListView[role="columns"]::item { padding: 0 6u; border-radius: 4px; color: @text; }
QListView[role="columns"]::item:selected { background: @accent; color: @surface; }
QTableView[role="figures"]::item { padding: 3u 5u; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @border; border-radius: 3px; margin: 2px; min-width: 6px; min-height: 6px; }
QScrollBar::handle:vertical { min-height: 24px; }
QScrollBar::handle:horizontal { min-width: 24px; }
QScrollBar::handle:hover { background: @mutedText; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
)";

QString styleSheetOf(const Theme& theme) {
    const QHash<QString, Colour> colours{
        {"window", theme.window},
        {"surface", theme.surface},
        {"text", theme.text},
        {"mutedText", theme.mutedText},
        {"border", theme.border},
        {"accent", theme.accent},
        {"warning", theme.warning},
        {"hover", blend(theme.surface, theme.accent, 0.09)},
        {"pressed", blend(theme.surface, theme.accent, 0.2)},
        {"accentHover", blend(theme.accent, theme.text, 0.25)},
        {"warningTint", blend(theme.surface, theme.warning, 0.1)},
    };
    const QString source = QString::fromLatin1(styleTemplate);
    QString sheet;
    qsizetype copied = 0;
    for (const auto& match : QRegularExpression(QStringLiteral(R"(@(\w+)|(\d+)u\b)")).globalMatch(source)) {
        sheet += source.mid(copied, match.capturedStart() - copied);
        sheet += match.capturedLength(1) > 0 ? toQt(colours.value(match.captured(1))).name()
                                             : QString::number(qRound(match.captured(2).toInt() * theme.scale)) + "px";
        copied = match.capturedEnd();
    }
    return sheet + source.mid(copied);
}

QPalette paletteOf(const Theme& theme) {
    QPalette palette(toQt(theme.surface), toQt(theme.window));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, toQt(theme.text));
        palette.setColor(QPalette::Disabled, role, toQt(blend(theme.text, theme.window, 0.55)));
    }
    for (const auto role : {QPalette::Base, QPalette::Button, QPalette::ToolTipBase, QPalette::HighlightedText}) {
        palette.setColor(role, toQt(theme.surface));
    }
    palette.setColor(QPalette::AlternateBase, toQt(theme.window));
    palette.setColor(QPalette::PlaceholderText, toQt(blend(theme.mutedText, theme.surface, 0.2)));
    palette.setColor(QPalette::Highlight, toQt(theme.accent));
    palette.setColor(QPalette::Link, toQt(theme.accent));
    palette.setColor(QPalette::Mid, toQt(theme.border));
    palette.setColor(QPalette::Dark, toQt(theme.mutedText));
    return palette;
}

} // namespace

void styleApplication(const Theme& theme) {
    const QString sheet = styleSheetOf(theme);
    if (qApp->styleSheet() == sheet) {
        return;
    }
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(QStringLiteral("Fusion"));
    }
    QApplication::setPalette(paletteOf(theme));
    QToolTip::setPalette(paletteOf(theme));
    QApplication::setFont(toQt(theme.font(13)));
    qApp->setStyleSheet(sheet);
}

void restyle(QWidget& widget, const char* property, const QVariant& value) {
    if (widget.property(property) != value) {
        widget.setProperty(property, value);
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
    }
}

} // namespace impetus::ui
