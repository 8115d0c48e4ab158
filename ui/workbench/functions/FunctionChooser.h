#pragma once

#include <QComboBox>

namespace lockscope {

class ScriptDocument;

/// Selects the library function to call. Hidden unless the script is a function library.
class FunctionChooser : public QComboBox {
    Q_OBJECT

public:
    FunctionChooser(ScriptDocument& document, QWidget* parent);

private:
    void repopulate();

    ScriptDocument& m_document;
};

} // namespace lockscope
