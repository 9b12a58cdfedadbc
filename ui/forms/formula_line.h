#pragma once

#include "core/view/drawing/typeset.h"

#include <QWidget>

class QBoxLayout;

namespace impetus::ui {

class FormulaEdit;

/// A formula as a textbook would set it. It takes no room while it has none.
class TypesetLine : public QWidget {
public:
    using QWidget::QWidget;

    void setTex(const QString& tex);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Typeset m_formula;
};

/// The text of a button that makes these names parameters.
QString offerOfParameters(const std::vector<std::string>& missing);

/// Adds what goes under a formula's field: the formula typeset, after a caption, and a button that makes its unknown
/// names parameters. Neither takes room while it has nothing to show.
void addFormulaLine(QBoxLayout& layout, FormulaEdit& edit, const QString& caption);

} // namespace impetus::ui
