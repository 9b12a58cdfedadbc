#include "ui/player/qt_types.h"

namespace impetus::ui {

QColor toQt(const Colour& colour) {
    QColor own(colour.rgb);
    own.setAlphaF(colour.alpha);
    return own;
}

QPen toQt(const Pen& pen) {
    constexpr std::array caps{Qt::SquareCap, Qt::FlatCap, Qt::RoundCap};
    constexpr std::array joins{Qt::BevelJoin, Qt::MiterJoin, Qt::RoundJoin};
    QPen own(toQt(pen.colour), pen.width, pen.colour.isVisible() ? Qt::SolidLine : Qt::NoPen, caps.at(pen.cap),
             joins.at(pen.join));
    if (const std::span<const double> dashes = dashesOf(pen.stroke); !dashes.empty()) {
        own.setDashPattern({dashes.begin(), dashes.end()});
    }
    return own;
}

QFont toQt(const Font& font) {
    QFont own;
    own.setPixelSize(font.pixels);
    if (!font.family.empty()) {
        // Only some systems know the generic names.
        own.setStyleHint(font.family == "serif"       ? QFont::Serif
                         : font.family == "monospace" ? QFont::Monospace
                                                      : QFont::SansSerif);
        own.setFamily(QString::fromStdString(font.family));
    }
    own.setBold(font.bold);
    own.setItalic(font.italic);
    if (font.unhinted) {
        own.setHintingPreference(QFont::PreferNoHinting);
    }
    return own;
}

} // namespace impetus::ui
