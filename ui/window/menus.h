#pragma once
#include <QString>

#include <functional>

class QMainWindow;

namespace impetus::ui {

class Appearance;
class Clicker;
class Document;
class FileActions;
class ViewActions;
class Workspace;

struct MenuSources {
    Document& document;
    Workspace& workspace;
    FileActions& files;
    ViewActions& view;
    Appearance& appearance;
    Clicker& clicker;
    std::function<void(const QString&)> chooseLanguage;
};

/// Fills the window's menu bar. The shortcuts go on working while it is hidden.
void buildMenus(QMainWindow& window, const MenuSources& sources);

} // namespace impetus::ui
