#include "ui/connections/PlaceholderForm.h"

#include "core/base/Tr.h"
#include "ui/common/Widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace lockscope {

PlaceholderForm::PlaceholderForm(QFormLayout* form, int firstRow)
    : QObject(form)
    , m_form(form)
    , m_firstRow(firstRow)
{
}

void PlaceholderForm::updateRows(const std::optional<ProfileDraft::ImportedText>& importedText)
{
    updateConnectionRow(importedText);
    updatePlaceholderRows(importedText ? importedText->getSelectedConnection().getPromptPlaceholders()
                                       : QList<Placeholder>(),
                          importedText ? importedText->placeholderValues : PlaceholderValues());
}

void PlaceholderForm::updateConnectionRow(const std::optional<ProfileDraft::ImportedText>& importedText)
{
    if (!importedText || importedText->parseResult.connections.size() == 1) {
        if (m_connectionComboBox)
            removeRow(std::exchange(m_connectionComboBox, nullptr));
        return;
    }
    if (!m_connectionComboBox) {
        m_connectionComboBox = new QComboBox;
        m_connectionComboBox->setObjectName("textConnection");
        m_connectionComboBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(m_connectionComboBox, &QComboBox::currentIndexChanged, this, &PlaceholderForm::connectionSelected);
        insertRow(0, Tr::tr("Connection"), m_connectionComboBox);
    }
    const QSignalBlocker signalBlocker(m_connectionComboBox);
    m_connectionComboBox->clear();
    for (qsizetype i = 0; i < importedText->parseResult.connections.size(); ++i)
        m_connectionComboBox->addItem(importedText->parseResult.formatTitle(i));
    m_connectionComboBox->setCurrentIndex(int(importedText->selectedIndex));
}

void PlaceholderForm::updatePlaceholderRows(const QList<Placeholder>& placeholders, const PlaceholderValues& values)
{
    for (QLineEdit* field : QList(m_placeholderEdits)) {
        if (std::ranges::count(placeholders, field->objectName(), &Placeholder::name) == 0) {
            m_placeholderEdits.removeOne(field);
            removeRow(field);
        }
    }
    for (const Placeholder& placeholder : placeholders) {
        const auto fieldIt = std::ranges::find(m_placeholderEdits, placeholder.name, &QObject::objectName);
        if (fieldIt != m_placeholderEdits.end()) {
            if ((*fieldIt)->text() != values.value(placeholder.name))
                (*fieldIt)->setText(values.value(placeholder.name));
            continue;
        }
        auto* field = new QLineEdit(values.value(placeholder.name));
        field->setObjectName(placeholder.name);
        field->setPlaceholderText(Tr::tr("Not set in the text"));
        field->setEchoMode(placeholder.isSecret ? QLineEdit::Password : QLineEdit::Normal);
        connect(field, &QLineEdit::textEdited, this,
                [this, name = placeholder.name](const QString& value) { emit placeholderEdited(name, value); });
        insertRow(int(m_placeholderEdits.size()) + (m_connectionComboBox ? 1 : 0), placeholder.name, field);
        m_placeholderEdits += field;
    }
}

void PlaceholderForm::insertRow(int index, const QString& label, QWidget* field)
{
    const int row = m_firstRow + index;
    field->setAccessibleName(label);
    m_form->insertRow(row, createPlainLabel(field->fontMetrics().elidedText(label, Qt::ElideLeft, 200)), field);
    QWidget::setTabOrder(m_form->itemAt(row + 1, QFormLayout::FieldRole)->widget()->previousInFocusChain(), field);
}

/// Deletion is deferred, because this function may be called from a signal of `field`.
void PlaceholderForm::removeRow(QWidget* field)
{
    const QFormLayout::TakeRowResult row = m_form->takeRow(field);
    for (QLayoutItem* item : {row.labelItem, row.fieldItem}) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
}

} // namespace lockscope
