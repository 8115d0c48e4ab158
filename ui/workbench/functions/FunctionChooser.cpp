#include "ui/workbench/functions/FunctionChooser.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/model/ScriptDocument.h"

namespace lockscope {

FunctionChooser::FunctionChooser(ScriptDocument& document, QWidget* parent)
    : QComboBox(parent)
    , m_document(document)
{
    setObjectName("functionChooser");
    setAccessibleName(Tr::tr("The function to call"));
    setToolTip(accessibleName());
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(16);
    connect(this, &QComboBox::activated, this, [this] { m_document.setFunction(currentData().toByteArray()); });
    connect(&document, &ScriptDocument::analysed, this, &FunctionChooser::repopulate);
    hide();
}

void FunctionChooser::repopulate()
{
    const ScriptAnalysis& analysis = m_document.analysis();
    clear();
    for (const LibraryFunction& function : analysis.model->functions())
        addItem(toDisplayText(function.name, 60), function.name);
    if (!analysis.call.function.isEmpty() && findData(analysis.call.function) < 0)
        addItem(toDisplayText(analysis.call.function, 60), analysis.call.function);
    setCurrentIndex(findData(analysis.call.function));
    setVisible(analysis.model->directives().isLibrary() && count() > 0);
}

} // namespace lockscope
