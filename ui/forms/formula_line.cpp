#include "ui/forms/formula_line.h"

#include "ui/forms/formula_edit.h"
#include "ui/player/player.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QtMath>

namespace impetus::ui {

void TypesetLine::setTex(const QString& tex) {
    if (tex != accessibleDescription()) {
        m_formula = Typeset(tex.toStdString(), {QFontInfo(font()).pixelSize() * 9 / 8});
        setAccessibleDescription(tex);
        setFixedHeight(qCeil(m_formula.ascent() + m_formula.descent()) + 6);
        update();
    }
    setVisible(!tex.isEmpty());
}

void TypesetLine::paintEvent(QPaintEvent* /*event*/) {
    const double scale = std::clamp((width() - 8) / m_formula.width(), 0.6, 1.0);
    QPainter painter(this);
    painter.translate(std::max(0.0, (width() - scale * m_formula.width()) / 2), 3 + m_formula.ascent());
    painter.scale(scale, scale);
    play(painter, m_formula.drawn({}, palette().color(QPalette::WindowText).rgb()));
}

QString offerOfParameters(const std::vector<std::string>& missing) {
    return qSayCount(missing.size(), "Make {names} a parameter, with a slider", "Make {names} parameters, with sliders",
                     buttonText(fromUtf8(joined(missing, ", ")), 18));
}

void addFormulaLine(QBoxLayout& layout, FormulaEdit& edit, const QString& caption) {
    auto* line = new TypesetLine;
    auto* offer = new QPushButton;
    line->setAccessibleName(qSay("{label}, typeset", edit.accessibleName()));
    offer->setAccessibleName(qSay("Make parameters for {label}", edit.accessibleName()));
    offer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    // The field keeps the focus, since leaving it would commit the text again.
    offer->setFocusPolicy(Qt::TabFocus);
    for (QWidget* widget : std::initializer_list<QWidget*>{line, offer}) {
        widget->hide();
        layout.addWidget(widget);
    }
    QObject::connect(offer, &QPushButton::clicked, &edit, &FormulaEdit::adoptMissingNames);
    QObject::connect(&edit, &FormulaEdit::typesetChanged, line, [&edit, line, offer, caption] {
        const QString tex = edit.typeset();
        line->setTex(tex.isEmpty() || caption.isEmpty() ? tex : QStringLiteral("\\text{%1: }").arg(caption) + tex);
        offer->setText(offerOfParameters(edit.missingNames()));
        offer->setVisible(!edit.missingNames().empty());
        if (!offer->isHidden()) {
            QWidget::setTabOrder(&edit, offer);
        }
    });
}

} // namespace impetus::ui
