#include "ui/workbench/functions/LibraryDialogs.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/script/model/ScriptRunner.h"
#include "ui/common/Dialogs.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Widgets.h"
#include "ui/connections/AllowWrites.h"

namespace lockscope {
namespace {

void showLibraries(const QList<FunctionLibrary>& libraries, const QString& targetName, QWidget* parent,
                   const std::function<void(const ScriptCall&)>& onOpen)
{
    auto* table = ReadOnlyTable::createCodeTable("libraries", Tr::tr("Functions"), 2);
    table->setMinimumHeight(table->fontMetrics().lineSpacing() * 14);
    table->setHint(Tr::tr("No library is loaded there."));
    QHash<const QTreeWidgetItem*, ScriptCall> callsByItem;
    for (const FunctionLibrary& library : libraries) {
        QTreeWidgetItem* row =
            table->addRow({{toDisplayText(library.name), &Theme::accent},
                           {formatPlural(library.flagsByFunction.size(), Tr::tr("%1 function"), Tr::tr("%1 functions")),
                            &Theme::muted}});
        callsByItem[row] = {library.code};
        for (const auto& [function, flags] : getKeyValuePairs(library.flagsByFunction))
            callsByItem[table->addRow({{toDisplayText(function)}, {toDisplayText(flags.join(", ")), &Theme::muted}},
                                      row)] = {.script = library.code, .function = function};
    }
    table->expandAll();
    table->setCurrentItem(table->topLevelItem(0));
    const QDialog* dialog =
        showFormDialog(parent, Tr::tr("Functions on the server"), {{{}, table}}, targetName, Tr::tr("Open"), [=] {
            if (table->currentItem())
                onOpen(callsByItem[table->currentItem()]);
        });
    QObject::connect(table, &QTreeWidget::itemDoubleClicked, dialog, &QDialog::accept);
}

} // namespace

void browseLibraries(const ScriptRunner& runner, QWidget* parent, const std::function<void(const ScriptCall&)>& onOpen)
{
    if (!runner.deployment())
        return showErrorDialog(parent, Tr::tr("Functions"),
                               Tr::tr("There is no connection. Connect to a server, or start the sandbox."));
    Node& node = runner.getNodeForKeys({});
    listLibraries(
        node.connection(),
        {parent, [=, targetName = formatNodeLocation(*runner.deployment(), node)](const LibraryListResult& libraries) {
             libraries ? showLibraries(*libraries, targetName, parent, onOpen)
                       : showErrorDialog(parent, Tr::tr("Functions"), libraries.error().message);
         }});
}

void previewAndLoadLibrary(const ScriptRunner& runner, const QByteArray& code, QWidget* parent,
                           const std::function<void()>& onLoaded)
{
    // Capture the deployment and keyspace now: the confirmation applies to them even if the runner changes while the
    // dialog is open.
    const QPointer deployment(runner.deployment());
    const QPointer keyspace(&runner.getKeyspace());
    const Callback<Result<void>> callback(parent, [=](const Result<void>& result) {
        result ? onLoaded() : showErrorDialog(parent, Tr::tr("Not loaded"), result.error().message);
    });
    const auto requestLoad = [=](bool shouldReplace) {
        if (!deployment)
            return callback(fail(Tr::tr("The connection was closed.")));
        requireWriteAccess(*deployment, parent, [=] {
            if (keyspace)
                loadLibrary(*keyspace, code, shouldReplace, callback);
        });
    };
    const auto showPreview = [=](const Result<QList<LoadPreview>>& previews) {
        if (!previews)
            return callback(fail(previews.error()));
        QStringList texts;
        for (const LoadPreview& preview : *previews)
            texts.append(preview.formatText());
        const bool shouldReplace = std::ranges::any_of(
            *previews, [](const LoadPreview& nodePreview) { return nodePreview.replacedLibrary.has_value(); });
        QPlainTextEdit* view = createCodeView("loadPreview", texts.join("\n\n"));
        view->setAccessibleName(Tr::tr("What is replaced"));
        view->setMinimumWidth(view->fontInfo().pixelSize() * 48);
        showFormDialog(parent, Tr::tr("Load the library %1").arg(toDisplayText(getLibraryName(code), 60)), {{{}, view}},
                       Tr::tr("A library belongs to the whole server: every database and every client gets it."),
                       shouldReplace ? Tr::tr("Replace") : Tr::tr("Load"), std::bind_front(requestLoad, shouldReplace));
    };
    previewLoad(*keyspace, code, {parent, showPreview});
}

} // namespace lockscope
