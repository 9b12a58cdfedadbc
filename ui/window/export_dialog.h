#pragma once

#include "ui/export/export_choices.h"
#include "ui/export/exporter.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QListWidget;
class QSpinBox;

namespace impetus::ui {

class Document;
class ExportPreview;
class ItemForm;

/// What to export, how it is to look, and a preview. The figures' style is part of the scene. It deletes itself.
class ExportDialog : public QDialog {
public:
    ExportDialog(Document& document, Exporter& exporter, QWidget* parent, Product product = Product::Charts);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* buildSettings();
    QComboBox* addChoice(const QString& label, const QStringList& entries, const std::vector<Product>& products);
    QCheckBox* addFlag(const QString& text, bool ExportChoices::*flag, const std::vector<Product>& products);
    QSpinBox* addCount(const QString& label, int most, int value);
    QWidget* buildSizes();
    void restyle(const std::function<void(FigureStyle&)>& change);

    ExportRequest request() const;
    void follow();

    Document& m_document;
    Exporter& m_exporter;
    QListWidget* m_products;
    ExportPreview* m_preview;
    ItemForm* m_style;
    QLabel* m_caution;
    QFormLayout* m_choices = nullptr;
    /// Each setting, with the products that it is for.
    std::vector<std::pair<QWidget*, std::vector<Product>>> m_rows;
    QComboBox* m_chart = nullptr;
    QComboBox* m_film = nullptr;
    QComboBox* m_table = nullptr;
    QCheckBox* m_blackAndWhite = nullptr;
    QPushButton* m_save = nullptr;
    QComboBox* m_pages = nullptr;
    QSpinBox* m_count = nullptr;
    QSpinBox* m_first = nullptr;
    QPushButton* m_copy = nullptr;
};

} // namespace impetus::ui
