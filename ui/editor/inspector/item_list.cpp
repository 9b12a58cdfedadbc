#include "ui/editor/inspector/item_list.h"

#include "ui/forms/captions.h"

namespace impetus::ui {
namespace {

constexpr std::array listOrder{Part::Scene,   Part::View,      Part::Unknown, Part::Body,   Part::Force,
                               Part::Joint,   Part::Parameter, Part::Lane,    Part::Slider, Part::Input,
                               Part::Readout, Part::Task,      Part::Chart,   Part::Figure};

} // namespace

void ItemList::setScene(std::shared_ptr<const Scene> scene) {
    std::vector<Item> items = itemsOf(*scene, listOrder);
    if (items.size() == m_items.size()) {
        m_scene = std::move(scene);
        m_items = std::move(items);
        emit dataChanged(index(0), index(int(m_items.size()) - 1));
    } else {
        beginResetModel();
        m_scene = std::move(scene);
        m_items = std::move(items);
        endResetModel();
    }
}

int ItemList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : int(m_items.size());
}

QVariant ItemList::data(const QModelIndex& index, int role) const {
    return role == Qt::DisplayRole ? itemCaption(*m_scene, itemAt(index.row())) : QVariant();
}

} // namespace impetus::ui
