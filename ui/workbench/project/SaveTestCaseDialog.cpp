#include "ui/workbench/project/SaveTestCaseDialog.h"

#include "core/base/Tr.h"
#include "core/script/project/TestCaseFile.h"
#include "core/script/run/ReplyFormatting.h"
#include "ui/common/Banner.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"

#include <QLineEdit>

namespace lockscope {

void promptToSaveTestCase(const RunReport& report, const QString& scriptPath, const QString& origin, QWidget* parent,
                          const std::function<void()>& onSaved)
{
    const Result<NamedTestCase> unnamedCase = createTestCase(report);
    if (!unnamedCase)
        return showErrorDialog(parent, Tr::tr("Not saved"), unnamedCase.error().message);

    auto* nameEdit = new QLineEdit;
    nameEdit->setObjectName("caseName");
    nameEdit->setPlaceholderText(Tr::tr("returns %1").arg(formatBrief(*report.reply, 40)));
    const auto createNamedCase = [nameEdit, unnamedCase = *unnamedCase] {
        const QString inputText = nameEdit->text().simplified();
        return NamedTestCase{inputText.isEmpty() ? nameEdit->placeholderText() : inputText, unnamedCase.function,
                             unnamedCase.testCase};
    };
    QPlainTextEdit* previewEdit = createCodeView("casePreview");
    previewEdit->setAccessibleName(Tr::tr("What is written"));
    previewEdit->setMinimumSize(previewEdit->fontInfo().pixelSize() * 48, previewEdit->fontInfo().pixelSize() * 22);
    const auto updatePreview = [previewEdit, createNamedCase] {
        previewEdit->setPlainText(
            QString::fromUtf8(serializeTestCase(createNamedCase())).mid(4).replace("\n    ", "\n"));
    };
    QObject::connect(nameEdit, &QLineEdit::textChanged, previewEdit, updatePreview);
    updatePreview();

    QList<std::pair<QString, QWidget*>> fields{{Tr::tr("Name"), nameEdit}, {{}, previewEdit}};
    if (!origin.isEmpty()) {
        auto* warningBanner = new Banner;
        warningBanner->setObjectName("caseOrigin");
        fields.prepend({{}, warningBanner});
    }
    const QString caseFilePath = getTestFilePath(scriptPath);
    showFormDialog(
        parent, Tr::tr("Keep as a test"), fields,
        (report.reply->isError() ? Tr::tr("The script failed, so this case would expect that error.") + u' '
                                 : QString())
            + Tr::tr("This is a dry run on the keys as they are now. It is added to %1, where you can edit it.")
                  .arg(caseFilePath),
        Tr::tr("Keep"), [=] {
            const Result<void> writeResult = appendTestCase(caseFilePath, createNamedCase());
            writeResult ? onSaved() : showErrorDialog(parent, Tr::tr("Not saved"), writeResult.error().message);
        });
    if (auto* warningBanner = qobject_cast<Banner*>(fields.first().second)) {
        warningBanner->showMessage(
            Banner::Tone::Warning, Tr::tr("These values come from %1.").arg(origin),
            Tr::tr("Anyone who can read the project can read them. Do not save secrets or personal data."));
    }
    nameEdit->setFocus();
}

} // namespace lockscope
