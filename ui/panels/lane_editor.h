#pragma once

#include "core/schema/paths.h"
#include "ui/document/document.h"

#include <QFrame>

class QFormLayout;
class QLabel;

namespace impetus {

/// A popup with everything that can set one lane apart. Each change applies at once.
class LaneEditor : public QFrame {
    Q_OBJECT

public:
    LaneEditor(Document& document, std::size_t lane, QWidget* parent);

signals:
    void tableauRequested(std::size_t lane);
    void resized();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The scene's lane, until the popup closes: any other change to the lanes closes it.
    const Lane& lane() const { return m_document.scene().lanes[m_lane]; }
    Refusal change(const std::function<void(Scene&)>& edit);
    void changeOrSay(const std::function<void(Scene&)>& edit);

    void addKeys();
    QWidget* editorFor(const Parameter& parameter);
    QWidget* choiceFor(const Parameter& parameter);
    void addSettingRows();
    QWidget* editorFor(const Setting& setting, const QString& name);
    QWidget* settingPicker();
    void showWhatApplies();

    Document& m_document;
    std::size_t m_lane;
    QFormLayout* m_keys;
    QFormLayout* m_settings;
    QLabel* m_refusal;
    std::vector<std::pair<std::string_view, QWidget*>> m_fields;
    bool m_changing = false;
};

} // namespace impetus
